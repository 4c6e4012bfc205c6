// Vault.hex is this contract's creation code, from solc 0.8.37 --optimize --no-cbor-metadata --bin.
pragma solidity ^0.8.20;

contract Vault {
    error TooEarly(uint256 due);

    event Locked(address indexed user, uint256 total);

    mapping(address => uint256) public locked;
    uint256 private due;
    bytes private refusal;

    function lock(uint256 amount) external payable {
        locked[msg.sender] += amount;
        due = block.timestamp + 120;
        emit Locked(msg.sender, locked[msg.sender]);
    }

    function release() external {
        if (refusal.length > 0) fail(refusal);
        require(locked[msg.sender] > 0, "Vault: nothing to release");
        if (block.timestamp < due) revert TooEarly(due);
        delete locked[msg.sender];
    }

    // The rest is for tests of the chain.

    function refuseWith(bytes calldata data) external {
        refusal = data;
    }

    function fail(bytes memory data) public pure {
        assembly { revert(add(data, 32), mload(data)) }
    }

    function burn(uint256 gas) external view {
        for (uint256 start = gasleft(); start - gasleft() < gas;) address(10).staticcall{gas: 1_000_000}("");
    }

    function forward(address to, bytes calldata data) external returns (bool ok) {
        (ok,) = to.call(data);
    }

    function spawn() external returns (address child) {
        assembly { child := create(0, 0, 0) }
    }

    function seen() external view returns (uint256, uint256, uint256, uint256, uint256, uint256) {
        return (block.number, block.timestamp, block.gaslimit, block.basefee, block.prevrandao, address(this).balance);
    }
}
