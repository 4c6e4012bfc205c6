pragma solidity ^0.8.20;

struct Signed {
    bytes signature;
    bytes32 salt;
    uint256 expiry;
}

function requireSigner(address signer, bytes32 digest, bytes calldata signature) pure {
    address found = ecrecover(digest, uint8(signature[64]), bytes32(signature[:32]), bytes32(signature[32:64]));
    require(found == signer, "signature not from signer");
}

/// What a service needs of the core protocol: the AVS directory, and a stand-in for the delegation manager.
contract Core {
    mapping(address operator => mapping(address strategy => uint256)) public operatorShares;
    mapping(address service => mapping(address operator => uint8)) public avsOperatorStatus;
    mapping(address operator => mapping(bytes32 salt => bool)) private spent;

    function isOperator(address) external pure returns (bool) {
        return true;
    }

    function setOperatorShares(address operator, address strategy, uint256 shares) external {
        operatorShares[operator][strategy] = shares;
    }

    function getOperatorShares(address operator, address[] calldata strategies)
        external
        view
        returns (uint256[] memory shares)
    {
        shares = new uint256[](strategies.length);
        for (uint256 i; i < strategies.length; i++) {
            shares[i] = operatorShares[operator][strategies[i]];
        }
    }

    function list(address operator, Signed calldata consent) external {
        require(consent.expiry >= block.timestamp, "operator signature expired");
        require(!spent[operator][consent.salt], "consent is spent");
        bytes32 digest = calculateOperatorAVSRegistrationDigestHash(operator, msg.sender, consent.salt, consent.expiry);
        requireSigner(operator, digest, consent.signature);
        spent[operator][consent.salt] = true;
        avsOperatorStatus[msg.sender][operator] = 1;
    }

    function unlist(address operator) external {
        avsOperatorStatus[msg.sender][operator] = 0;
    }

    function calculateOperatorAVSRegistrationDigestHash(address operator, address service, bytes32 salt, uint256 expiry)
        public
        view
        returns (bytes32)
    {
        return keccak256(abi.encode("consent", address(this), operator, service, salt, expiry));
    }
}
