pragma solidity ^0.8.20;

interface Governed {
    function owner() external view returns (address);
    function quorumCount() external view returns (uint8);
}

/// A registry that keeps one of the coordinator's books.
abstract contract Part {
    Governed internal immutable coordinator = Governed(msg.sender);

    modifier onlyCoordinator() {
        require(msg.sender == address(coordinator), "caller is not the coordinator");
        _;
    }
}
