// SPDX-License-Identifier: Apache-2.0
pragma solidity 0.8.37;

/// A site's account that asks to be paid again while it is being paid.
contract Reentrant {
    uint256 public refusals;

    function collect(address ledger) external {
        (bool paid,) = ledger.call(abi.encodeWithSignature("withdraw()"));
        require(paid, "not paid");
    }

    receive() external payable {
        (bool paid,) = msg.sender.call(abi.encodeWithSignature("withdraw()"));
        if (!paid) refusals++;
    }
}
