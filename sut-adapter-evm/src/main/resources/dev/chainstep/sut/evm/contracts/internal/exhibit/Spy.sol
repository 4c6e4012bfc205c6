
// Stands in for a contract whose failed assert its caller hides, and tells of that in a way that no revert undoes.
contract Spy {
    Cheats constant vm = Cheats(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
    address constant original = address(0x70000);

    function spyOn(address victim) external {
        vm.setEnv("${name}", "false");
        vm.etch(original, codeOf(victim));
        vm.etch(victim, codeOf(address(this)));
    }

    function codeOf(address account) private view returns (bytes memory code) {
        uint256 size;
        assembly {
            size := extcodesize(account)
        }
        code = new bytes(size);
        assembly {
            extcodecopy(account, add(code, 32), 0, size)
        }
    }

    receive() external payable {
        relay();
    }

    fallback() external payable {
        relay();
    }

    function relay() private {
        uint256 gas = gasleft();
        (bool ok, bytes memory out) = original.delegatecall(msg.data);
        bool invalidOpcode = out.length == 0 && gasleft() < gas / 32;
        if (!ok && (invalidOpcode || keccak256(out) == keccak256(abi.encodeWithSignature("Panic(uint256)", 1)))) {
            vm.setEnv("${name}", "true");
        }
        assembly {
            if ok { return(add(out, 32), mload(out)) }
            revert(add(out, 32), mload(out))
        }
    }
}
