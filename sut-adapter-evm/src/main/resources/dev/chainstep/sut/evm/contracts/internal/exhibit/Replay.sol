// SPDX-License-Identifier: UNLICENSED
pragma solidity >=0.6.2;

// Written by Chainstep. It fails under `forge test` for as long as this does:
// ${failure}
contract ${name} {
    Cheats constant vm = Cheats(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
${addresses}

    bool ok;
    bytes out;

    function test_replay() public {
${steps}
    }

    function deploy(string memory artifact, uint256 value, bytes memory arguments) private returns (address made) {
        bytes memory code = abi.encodePacked(vm.getCode(artifact), arguments);
        vm.prank(deployer, deployer);
        assembly {
            made := create(value, add(code, 32), mload(code))
        }
        require(made != address(0), "the constructor reverted");
    }

    function send(address from, address to, uint256 value, bytes memory data) private {
        vm.prank(from, from);
        (ok, out) = to.call{value: value, gas: ${gas}}(data);
    }

    function recordedLogs() private returns (bytes memory logs) {
        (ok, logs) = address(vm).call(abi.encodeWithSignature("getRecordedLogs()"));
    }

    function setClock(uint256 timestamp, uint256 number) private {
        vm.warp(timestamp);
        vm.roll(number);
    }
}

interface Cheats {
    function deal(address, uint256) external;
    function envBool(string calldata) external view returns (bool);
    function etch(address, bytes calldata) external;
    function getCode(string calldata) external view returns (bytes memory);
    function prank(address, address) external;
    function recordLogs() external;
    function roll(uint256) external;
    function setEnv(string calldata, string calldata) external view;
    function warp(uint256) external;
}

// A sender with code. It takes ether and tokens, and when it is next called it makes the call that it was given, or refuses.
contract Mallory {
    address target;
    uint256 value;
    bytes data;

    function callBack(address to, uint256 wei_, bytes memory call) public {
        (target, value, data) = (to, wei_, call);
    }

    function refuse() public {
        target = address(1);
    }

    function rest() public {
        target = address(0);
    }

    receive() external payable {
        callOnce();
    }

    fallback() external payable {
        callOnce();
        bytes32 answer = msg.sig == 0x23e30c8b ? keccak256("ERC3156FlashBorrower.onFlashLoan") : bytes32(msg.sig);
        assembly {
            mstore(0, answer)
            return(0, 32)
        }
    }

    function callOnce() private {
        require(target != address(1));
        if (gasleft() >= 20000 && target != address(0)) {
            address to = target;
            target = address(0);
            (bool ignored,) = to.call{value: value}(data);
            ignored;
        }
    }
}
