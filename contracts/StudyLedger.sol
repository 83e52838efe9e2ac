// SPDX-License-Identifier: Apache-2.0
pragma solidity 0.8.37;

import {Sheets} from "Sheets.sol";

/// The public record of one study, and the coordinator's bond that each sum in it is the sum of what it lists.
///
/// Sites record uploads, and the coordinator commits to a list of them and to their sum. It lists only uploads that it
/// holds in full, so it can always answer for them, and no site or outsider can make an honest coordinator lose. Each
/// attempt at a sum has an id of its own: one that is abandoned binds nobody, and one that is redone is a new sum.
/// Sites are numbered from 0 in the order of the roster.
contract StudyLedger {
    uint256 private constant MAX_SITES = 128;

    enum State {
        Open,
        Closed,
        Settled,
        Forfeited
    }

    /// `height` is the block whose log has the data, so that a reader never searches the chain.
    struct Post {
        bytes32 root;
        uint256 height;
    }

    struct Sum {
        bytes32 root;
        bytes32 layoutHash;
        uint128 listed;
        uint64 height;
    }

    struct Challenge {
        bytes32 id;
        uint256 chunk;
        uint256 deadline;
    }

    // Nothing is immutable, so that every study's contract has the same code.
    bytes32 public terms;
    address public coordinator;
    uint256 public bond;
    uint256 public window;
    uint256 public minListed;
    uint256 public born;
    address[] private accounts;
    mapping(address => uint256) private numberPlusOne;

    State public state;
    uint256 public closesAt;
    uint256 public waivers;
    uint256 public challenged;
    bytes32[] private ids;
    mapping(bytes32 epoch => mapping(uint256 site => bytes32)) public keyHashes;
    mapping(bytes32 id => mapping(uint256 site => Post)) public records;
    mapping(bytes32 id => Sum) public sums;
    mapping(uint256 site => Challenge) public challenges;
    mapping(address => uint256) private credit;
    mapping(address => bool) private tookShare;

    event KeyPublished(bytes32 indexed epoch, uint256 indexed site, bytes key);
    event Recorded(bytes32 indexed id, uint256 indexed site, bytes32 bulkRoot, bytes published);
    event Committed(
        bytes32 indexed id,
        bytes32 attempt,
        bytes runs,
        uint256 position,
        bytes32 manifest,
        bytes32 bulkRoot,
        bytes published
    );
    event Challenged(bytes32 indexed id, uint256 indexed site, uint256 chunk);
    event Answered(bytes32 indexed id, uint256 indexed site, uint256 chunk);
    event Forfeited(bytes32 indexed id, uint256 chunk, bool withheld);

    modifier onlyCoordinator() {
        require(msg.sender == coordinator, "not the coordinator");
        _;
    }

    modifier whileBonded() {
        require(state != State.Forfeited, "the bond is forfeited");
        require(state != State.Settled, "the bond is returned");
        _;
    }

    modifier whileOpen() {
        require(state != State.Closed, "the study is closed");
        _;
    }

    /// `window_` is the seconds that the coordinator has to answer a challenge, and the sites to make one after the end.
    constructor(bytes32 terms_, address[] memory sites_, uint256 minListed_, uint256 window_) payable {
        require(sites_.length <= MAX_SITES && minListed_ >= 2 && minListed_ <= sites_.length, "wrong number of sites");
        require(msg.value >= 10 && window_ > 0 && window_ <= 365 days, "no bond or window");
        for (uint256 i = 0; i < sites_.length; i++) {
            require(numberPlusOne[sites_[i]] == 0 && sites_[i] != msg.sender, "an account is used twice");
            numberPlusOne[sites_[i]] = i + 1;
        }
        terms = terms_;
        coordinator = msg.sender;
        bond = msg.value;
        window = window_;
        minListed = minListed_;
        born = block.number;
        accounts = sites_;
    }

    function sites() external view returns (address[] memory) {
        return accounts;
    }

    function sumIds() external view returns (bytes32[] memory) {
        return ids;
    }

    /// What a challenge puts at stake, and what proving a fault earns.
    function deposit() public view returns (uint256) {
        return bond / 10;
    }

    function publishKey(bytes32 epoch, bytes calldata key) external whileBonded whileOpen {
        uint256 site = sender();
        require(keyHashes[epoch][site] == 0, "already recorded");
        keyHashes[epoch][site] = sha256(key);
        emit KeyPublished(epoch, site, key);
    }

    function record(bytes32 attempt, bytes calldata runs, bytes32 bulkRoot, bytes calldata published)
        external
        whileBonded
        whileOpen
    {
        uint256 site = sender();
        bytes32 id = idOf(attempt, runs);
        require(records[id][site].root == 0, "already recorded");
        records[id][site] = Post(Sheets.root(id, runs, published, bulkRoot, false), block.number);
        emit Recorded(id, site, bulkRoot, published);
    }

    /// Bit i of `listed` is site i. `held` is the hash of the listed roots as the coordinator computed them from the
    /// uploads, so that a reorganised chain cannot bind it to data that it never saw.
    function commit(
        bytes32 attempt,
        bytes calldata runs,
        uint256 position,
        bytes32 manifest,
        uint128 listed,
        bytes32 held,
        bytes32 bulkRoot,
        bytes calldata published
    ) external onlyCoordinator whileBonded whileOpen {
        bytes32 id = idOf(attempt, runs);
        require(sums[id].root == 0, "already recorded");
        bytes32[] memory roots = rootsOf(id, listed, 0);
        require(roots.length >= minListed, "too few sites");
        require(sha256(abi.encodePacked(roots)) == held, "not what was recorded");
        sums[id] =
            Sum(Sheets.root(id, runs, published, bulkRoot, true), keccak256(runs), listed, uint64(block.number));
        ids.push(id);
        emit Committed(id, attempt, runs, position, manifest, bulkRoot, published);
    }

    /// Redoes the addition of one chunk, for anyone who holds the data. A wrong sum forfeits the bond.
    function check(bytes32 id, bytes calldata runs, uint256 chunk, bytes calldata openings) external whileBonded {
        require(!addsUp(id, runs, chunk, openings), "the sum is right");
        forfeit(msg.sender, id, chunk, false);
    }

    /// Makes the coordinator show one chunk of every listed upload and of the sum. Only sites may, and one at a time
    /// each, so that it cannot be flooded.
    function challenge(bytes32 id, bytes calldata runs, uint256 chunk) external payable whileBonded {
        uint256 site = sender();
        require(state == State.Open || block.timestamp < closesAt, "too late");
        require(waivers >> site & 1 == 0, "this site has waived");
        require(challenged >> site & 1 == 0, "this site has a challenge open");
        require(msg.value == deposit(), "wrong deposit");
        require(sums[id].layoutHash == keccak256(runs), "no such sum");
        (uint256 published, uint256 bulk) = Sheets.count(runs);
        require(chunk < published + bulk, "no such chunk");
        challenged |= 1 << site;
        challenges[site] = Challenge(id, chunk, block.timestamp + window);
        emit Challenged(id, site, chunk);
    }

    /// A right chunk wins the coordinator the deposit, and a wrong one forfeits the bond.
    function answer(uint256 site, bytes calldata runs, bytes calldata openings) external whileBonded {
        Challenge memory open = challenges[site];
        require(challenged >> site & 1 == 1, "no such challenge");
        require(block.timestamp <= open.deadline, "too late");
        if (addsUp(open.id, runs, open.chunk, openings)) {
            challenged ^= 1 << site;
            credit[coordinator] += deposit();
            emit Answered(open.id, site, open.chunk);
        } else {
            forfeit(accounts[site], open.id, open.chunk, false);
        }
    }

    /// Forfeits the bond over a challenge that was not answered in time.
    function expire(uint256 site) external whileBonded {
        Challenge memory open = challenges[site];
        require(challenged >> site & 1 == 1, "no such challenge");
        require(block.timestamp > open.deadline, "too early");
        forfeit(accounts[site], open.id, open.chunk, true);
    }

    function close() external onlyCoordinator whileBonded whileOpen {
        state = State.Closed;
        closesAt = block.timestamp + window;
    }

    /// Gives up this site's right to challenge. Once all have, the bond need not wait for the window.
    function waive() external {
        waivers |= 1 << sender();
    }

    function settle() external whileBonded {
        require(state == State.Closed && challenged == 0, "too early");
        require(block.timestamp >= closesAt || waivers == (1 << accounts.length) - 1, "too early");
        state = State.Settled;
        credit[coordinator] += bond;
    }

    /// A forfeited bond goes to all sites alike, less the reward, so that a coordinator cannot win it back by reporting
    /// itself. Open challenges are then refunded.
    function owed(address account) public view returns (uint256 amount) {
        amount = credit[account];
        uint256 number = numberPlusOne[account];
        if (state == State.Forfeited && number != 0 && !tookShare[account]) {
            amount += (bond - deposit()) / accounts.length + (challenged >> (number - 1) & 1) * deposit();
        }
    }

    function withdraw() external {
        uint256 amount = owed(msg.sender);
        require(amount > 0, "nothing is owed");
        // Cleared before the payment, so that a payee that calls again is owed nothing.
        credit[msg.sender] = 0;
        tookShare[msg.sender] = state == State.Forfeited;
        (bool paid,) = msg.sender.call{value: amount}("");
        require(paid, "the payment failed");
    }

    function forfeit(address prover, bytes32 id, uint256 chunk, bool withheld) private {
        state = State.Forfeited;
        credit[prover] += deposit();
        emit Forfeited(id, chunk, withheld);
    }

    function addsUp(bytes32 id, bytes calldata runs, uint256 chunk, bytes calldata openings)
        private
        view
        returns (bool)
    {
        Sum storage sum = sums[id];
        require(sum.layoutHash == keccak256(runs), "no such sum");
        bytes32[] memory roots = rootsOf(id, sum.listed, 1);
        roots[roots.length - 1] = sum.root;
        return Sheets.addsUp(id, runs, chunk, roots, openings);
    }

    function rootsOf(bytes32 id, uint256 listed, uint256 spare) private view returns (bytes32[] memory roots) {
        uint256 size;
        for (uint256 rest = listed; rest != 0; rest &= rest - 1) size++;
        roots = new bytes32[](size + spare);
        for (uint256 site = MAX_SITES; size > 0;) {
            if (listed >> --site & 1 == 1) {
                roots[--size] = records[id][site].root;
                require(roots[size] != 0, "a listed site has no record");
            }
        }
    }

    /// The id covers the layout, so the coordinator can list only sites that meant the same arithmetic.
    function idOf(bytes32 attempt, bytes calldata runs) private view returns (bytes32) {
        return sha256(abi.encodePacked(terms, attempt, runs));
    }

    function sender() private view returns (uint256) {
        require(numberPlusOne[msg.sender] != 0, "not a site of this study");
        return numberPlusOne[msg.sender] - 1;
    }
}
