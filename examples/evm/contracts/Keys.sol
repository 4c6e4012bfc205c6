pragma solidity ^0.8.20;

import {History} from "./History.sol";
import {Part} from "./Part.sol";

struct G1 {
    uint256 x;
    uint256 y;
}

struct G2 {
    uint256[2] x;
    uint256[2] y;
}

struct KeyOffer {
    G1 proof;
    G1 g1;
    G2 g2;
}

/// BN254, through the precompiles of EIP-196 and EIP-197.
library Curve {
    uint256 private constant P = 21888242871839275222246405745257275088696311157297823662689037894645226208583;

    function plus(G1 memory a, G1 memory b) internal view returns (G1 memory) {
        return abi.decode(precompile(6, abi.encode(a, b)), (G1));
    }

    function times(G1 memory a, uint256 factor) internal view returns (G1 memory) {
        return abi.decode(precompile(7, abi.encode(a, factor)), (G1));
    }

    function negated(G1 memory a) internal pure returns (G1 memory) {
        return G1(a.x, (P - a.y) % P);
    }

    function hash(G1 memory a) internal pure returns (bytes32) {
        return keccak256(abi.encode(a));
    }

    /// The first point whose x is at or after the seed.
    function pointFrom(bytes32 seed) internal view returns (G1 memory) {
        uint256 x = uint256(seed) % P;
        while (true) {
            uint256 square = addmod(mulmod(mulmod(x, x, P), x, P), 3, P);
            uint256 y = abi.decode(precompile(5, abi.encode(32, 32, 32, square, (P + 1) / 4, P)), (uint256));
            if (mulmod(y, y, P) == square) return G1(x, y);
            x = addmod(x, 1, P);
        }
        revert();
    }

    /// Whether the secret behind `key` takes `from` to `to`.
    function scales(G2 memory key, G1 memory from, G1 memory to) internal view returns (bool) {
        G2 memory generator = G2(
            [
                11559732032986387107991004021392285783925812861821192530917403151452391805634,
                10857046999023057135944570762232829481370756359578518086990519993285655852781
            ],
            [
                4082367875863433681332203403145435568316851327593401208105741076214120093531,
                8495653923123431417604973247489272438418190587263600148770280649306958101930
            ]
        );
        return abi.decode(precompile(8, abi.encode(negated(to), generator, from, key)), (bool));
    }

    function precompile(uint160 number, bytes memory input) private view returns (bytes memory output) {
        bool ok;
        (ok, output) = address(number).staticcall(input);
        require(ok, "not a point of the curve");
    }
}

/// Each operator's BLS key, and each quorum's sum of keys.
contract Keys is Part {
    using Curve for G1;

    mapping(address operator => G1) public operatorToPubkey;
    mapping(bytes32 id => address) public getOperatorFromPubkeyHash;
    mapping(uint8 quorum => G1) public getApk;
    mapping(uint8 quorum => History) private apkHashes;

    function create(uint8 quorum) external onlyCoordinator {
        apkHashes[quorum].set(0);
    }

    function bind(address operator, KeyOffer memory offer, G1 memory message)
        external
        onlyCoordinator
        returns (bytes32 id)
    {
        id = offer.g1.hash();
        require(offer.g1.x != 0 || offer.g1.y != 0, "cannot register zero pubkey");
        require(getOperatorFromPubkeyHash[id] == address(0), "public key already registered");
        // One pairing checks both the proof and that the two keys share a secret, mixed by a factor nobody can pick.
        uint256 mix = uint256(keccak256(abi.encode(offer, message)));
        G1 memory from = message.plus(G1(1, 2).times(mix));
        require(Curve.scales(offer.g2, from, offer.proof.plus(offer.g1.times(mix))), "G1 signature is wrong");
        operatorToPubkey[operator] = offer.g1;
        getOperatorFromPubkeyHash[id] = operator;
    }

    function add(uint8 quorum, address operator) external onlyCoordinator {
        shift(quorum, operatorToPubkey[operator]);
    }

    function remove(uint8 quorum, address operator) external onlyCoordinator {
        shift(quorum, operatorToPubkey[operator].negated());
    }

    function shift(uint8 quorum, G1 memory by) private {
        G1 memory apk = getApk[quorum].plus(by);
        getApk[quorum] = apk;
        apkHashes[quorum].set(uint256(apk.hash()));
    }

    function getApkIndicesAtBlockNumber(bytes calldata quorums, uint256 blockNumber)
        external
        view
        returns (uint32[] memory indices)
    {
        indices = new uint32[](quorums.length);
        for (uint256 i; i < quorums.length; i++) {
            indices[i] = apkHashes[uint8(quorums[i])].indexAt(blockNumber);
        }
    }

    function getApkHashAtBlockNumberAndIndex(uint8 quorum, uint32 blockNumber, uint256 index)
        external
        view
        returns (bytes24)
    {
        return bytes24(bytes32(apkHashes[quorum].valueAt(blockNumber, index)));
    }
}
