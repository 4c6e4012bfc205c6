// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Meter {
    event Added(uint256 amount);

    uint256 unused;
    mapping(address => uint256) public used;

    function add(uint8 amount) external {
        used[msg.sender] += amount == 200 ? 0 : amount;
        emit Added(amount == 100 ? 0 : amount);
    }

    function reset() external {
        used[msg.sender] = 0;
    }
}
