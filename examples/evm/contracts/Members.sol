pragma solidity ^0.8.20;

import {History} from "./History.sol";
import {Part} from "./Part.sol";

/// Each quorum's ordered list of members.
contract Members is Part {
    mapping(uint8 quorum => History) private counts;
    mapping(uint8 quorum => mapping(uint256 position => History)) private seats;
    mapping(uint8 quorum => mapping(bytes32 id => uint256)) private positions;

    function create(uint8 quorum) external onlyCoordinator {
        counts[quorum].set(0);
    }

    function add(uint8 quorum, bytes32 id) external onlyCoordinator {
        uint256 count = counts[quorum].latest();
        seat(quorum, count, id);
        counts[quorum].set(count + 1);
    }

    function remove(uint8 quorum, bytes32 id) external onlyCoordinator {
        uint256 last = counts[quorum].latest() - 1;
        seat(quorum, positions[quorum][id], bytes32(seats[quorum][last].latest()));
        counts[quorum].set(last);
    }

    function seat(uint8 quorum, uint256 position, bytes32 id) private {
        seats[quorum][position].set(uint256(id));
        positions[quorum][id] = position;
    }

    function totalOperatorsForQuorum(uint8 quorum) external view returns (uint32) {
        return uint32(counts[quorum].latest());
    }

    function getOperatorListAtBlockNumber(uint8 quorum, uint32 blockNumber)
        external
        view
        returns (bytes32[] memory ids)
    {
        History storage count = counts[quorum];
        ids = new bytes32[](count.values[count.indexAt(blockNumber)]);
        for (uint256 i; i < ids.length; i++) {
            History storage holder = seats[quorum][i];
            ids[i] = bytes32(holder.values[holder.indexAt(blockNumber)]);
        }
    }
}
