// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Gov, TimelockController, Token, newTimelock} from "release/Parts.sol";

/// The set-up: a votes token, a governor, and a timelock that only the governor can use.
contract Dao {
    constructor() {
        Token token = new Token();
        // The addresses of Chainstep's alice, bob and deployer.
        token.grant(address(0x10000), 60);
        token.grant(address(0x20000), 30);
        token.grant(address(0x30000), 10);

        TimelockController timelock = newTimelock(2 days, address(this));
        Gov gov = new Gov(token, timelock);
        timelock.grantRole(timelock.PROPOSER_ROLE(), address(gov));
        timelock.grantRole(timelock.EXECUTOR_ROLE(), address(gov));
    }
}
