// SPDX-License-Identifier: Apache-2.0
pragma solidity 0.8.37;

/// The arithmetic and the Merkle trees of an upload or a sum, which is called a sheet.
///
/// A sheet is a series of runs of big-endian fields, cut into chunks of 64 fields. Its layout, `runs`, gives 13 bytes
/// to each: the number of fields (4), their width in bits (1) and their modulus (8). A run with modulus 0 is added as
/// integers, so in a sum its fields are seven bits wider. The last run is the bulk, which stays off the chain; the
/// others are published. Each of the two parts has a tree, and the sheet's root is the hash of their roots.
library Sheets {
    uint256 private constant FIELDS = 64;
    uint256 private constant RUN_BYTES = 13;
    uint256 private constant CARRY_BITS = 7;
    uint256 private constant MAX_BITS = 56;

    struct Run {
        uint256 chunks;
        uint256 bits;
        uint256 modulus;
    }

    /// Where a chunk lies: its run, and its place in the tree of its part.
    struct Place {
        Run run;
        uint256 chunk;
        uint256 leaf;
        uint256 depth;
        bool inBulk;
    }

    function count(bytes calldata runs) internal pure returns (uint256 published, uint256 bulk) {
        require(runs.length >= 2 * RUN_BYTES && runs.length % RUN_BYTES == 0, "malformed layout");
        for (uint256 i = 0; i < runs.length / RUN_BYTES; i++) {
            published += bulk;
            bulk = runAt(runs, i).chunks;
        }
    }

    /// The published part is hashed here, so that nobody can show one thing and commit to another.
    function root(bytes32 id, bytes calldata runs, bytes calldata published, bytes32 bulkRoot, bool isSum)
        internal
        pure
        returns (bytes32)
    {
        (uint256 size,) = count(runs);
        require(size > 0, "malformed layout");
        bytes32[] memory nodes = new bytes32[](size + 1);
        uint256 chunk;
        for (uint256 i = 0; i + 1 < runs.length / RUN_BYTES; i++) {
            Run memory run = runAt(runs, i);
            uint256 length = width(run, isSum) * FIELDS / 8;
            require(published.length >= length * run.chunks, "wrong length");
            for (uint256 end = chunk + run.chunks; chunk < end; chunk++) {
                nodes[chunk] = leaf(id, chunk, published[:length]);
                published = published[length:];
            }
        }
        require(published.length == 0, "wrong length");
        for (; size > 1; size = (size + 1) / 2) {
            nodes[size] = 0;
            for (uint256 i = 0; i < size; i += 2) {
                nodes[i / 2] = join(nodes[i], nodes[i + 1]);
            }
        }
        return join(nodes[0], bulkRoot);
    }

    /// Whether one chunk of the last sheet is the sum of that chunk of the others. Reverts unless `openings` holds,
    /// for each root in turn, the chunk and its path.
    function addsUp(bytes32 id, bytes calldata runs, uint256 chunk, bytes32[] memory roots, bytes calldata openings)
        internal
        pure
        returns (bool right)
    {
        Place memory place = locate(runs, chunk);
        uint256[FIELDS] memory total;
        uint256[FIELDS] memory claimed;
        for (uint256 i = 0; i < roots.length; i++) {
            bool isSum = i + 1 == roots.length;
            uint256 length = width(place.run, isSum) * FIELDS / 8;
            uint256 end = length + 32 * (place.depth + 1);
            require(openings.length >= end, "wrong length");
            require(climb(id, place, openings[:length], openings[length:end]) == roots[i], "not what was recorded");
            add(openings[:length], isSum ? claimed : total);
            openings = openings[end:];
        }
        require(openings.length == 0, "wrong length");
        uint256 modulus = place.run.modulus;
        for (uint256 i = 0; i < FIELDS; i++) {
            // A site's field may exceed the modulus and still counts, so no bytes that a site records can spoil a sum.
            if (claimed[i] != (modulus == 0 ? total[i] : total[i] % modulus)) return false;
        }
        return true;
    }

    function locate(bytes calldata runs, uint256 chunk) private pure returns (Place memory place) {
        (uint256 published, uint256 bulk) = count(runs);
        require(chunk < published + bulk, "no such chunk");
        place.chunk = chunk;
        place.inBulk = chunk >= published;
        place.leaf = place.inBulk ? chunk - published : chunk;
        while (1 << place.depth < (place.inBulk ? bulk : published)) place.depth++;
        for (uint256 i = 0;; i++) {
            place.run = runAt(runs, i);
            if (chunk < place.run.chunks) break;
            chunk -= place.run.chunks;
        }
    }

    function climb(bytes32 id, Place memory place, bytes calldata fields, bytes calldata path)
        private
        pure
        returns (bytes32 node)
    {
        node = leaf(id, place.chunk, fields);
        uint256 turns = place.leaf | (place.inBulk ? 1 << place.depth : 0);
        for (uint256 offset = 0; offset < path.length; offset += 32) {
            bytes32 sibling = bytes32(path[offset:offset + 32]);
            node = turns & 1 == 0 ? join(node, sibling) : join(sibling, node);
            turns >>= 1;
        }
    }

    function add(bytes calldata fields, uint256[FIELDS] memory total) private pure {
        uint256 bits = fields.length * 8 / FIELDS;
        assembly ("memory-safe") {
            for { let i := 0 } lt(i, FIELDS) { i := add(i, 1) } {
                let first := mul(i, bits)
                let word := calldataload(add(fields.offset, shr(3, first)))
                let slot := add(total, shl(5, i))
                mstore(slot, add(mload(slot), shr(sub(256, bits), shl(and(first, 7), word))))
            }
        }
    }

    function runAt(bytes calldata runs, uint256 index) private pure returns (Run memory run) {
        uint256 packed = uint104(bytes13(runs[index * RUN_BYTES:]));
        run = Run(((packed >> 72) + FIELDS - 1) / FIELDS, uint8(packed >> 64), uint64(packed));
        require(run.bits > 0 && run.bits <= MAX_BITS && run.modulus <= 1 << run.bits, "malformed layout");
    }

    function width(Run memory run, bool isSum) private pure returns (uint256) {
        return isSum && run.modulus == 0 ? run.bits + CARRY_BITS : run.bits;
    }

    /// A leaf's input is never 64 bytes long, so it cannot pass for a node.
    function leaf(bytes32 id, uint256 chunk, bytes calldata fields) private pure returns (bytes32) {
        return sha256(abi.encodePacked(id, uint32(chunk), fields));
    }

    function join(bytes32 left, bytes32 right) private pure returns (bytes32) {
        return sha256(abi.encodePacked(left, right));
    }
}
