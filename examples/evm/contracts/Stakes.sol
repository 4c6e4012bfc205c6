pragma solidity ^0.8.20;

import {Core} from "./Core.sol";
import {History} from "./History.sol";
import {Part} from "./Part.sol";

struct Weighting {
    address strategy;
    uint96 multiplier;
}

/// How each quorum weighs shares, and the stakes that it has recorded.
contract Stakes is Part {
    Core public immutable delegation;
    bool private immutable plantedBug;

    mapping(uint8 quorum => uint96) public minimumStakeForQuorum;
    mapping(uint8 quorum => Weighting[]) public strategyParamsByIndex;
    mapping(uint8 quorum => History) private totals;
    mapping(uint8 quorum => mapping(bytes32 id => History)) private stakes;

    modifier governing(uint8 quorum) {
        require(msg.sender == coordinator.owner(), "caller is not the owner");
        require(quorum < coordinator.quorumCount(), "quorum does not exist");
        _;
    }

    constructor(Core core, bool withPlantedBug) {
        delegation = core;
        plantedBug = withPlantedBug;
    }

    function create(uint8 quorum, uint96 minimum, Weighting[] calldata entries) external onlyCoordinator {
        append(quorum, entries);
        minimumStakeForQuorum[quorum] = minimum;
        totals[quorum].set(0);
    }

    /// Records the operator's weight as its stake, unless that is below the minimum.
    function weigh(uint8 quorum, address operator, bytes32 id) external onlyCoordinator returns (bool enough) {
        uint96 weight = weightOfOperatorForQuorum(quorum, operator);
        enough = weight >= minimumStakeForQuorum[quorum];
        if (enough) {
            totals[quorum].set(getCurrentTotalStake(quorum) - getCurrentStake(id, quorum) + weight);
            stakes[quorum][id].set(weight);
        }
    }

    function remove(uint8 quorum, address operator, bytes32 id) external onlyCoordinator {
        // The planted bug: the total loses what the operator weighs now, which may not be what it had added.
        uint96 lost = plantedBug ? weightOfOperatorForQuorum(quorum, operator) : getCurrentStake(id, quorum);
        totals[quorum].set(getCurrentTotalStake(quorum) - lost);
        stakes[quorum][id].set(0);
    }

    function setMinimumStakeForQuorum(uint8 quorum, uint96 minimum) external governing(quorum) {
        minimumStakeForQuorum[quorum] = minimum;
    }

    function addStrategies(uint8 quorum, Weighting[] calldata entries) external governing(quorum) {
        append(quorum, entries);
    }

    function removeStrategies(uint8 quorum, uint256[] calldata indices) external governing(quorum) {
        require(indices.length > 0, "no indices to remove");
        Weighting[] storage list = strategyParamsByIndex[quorum];
        for (uint256 i; i < indices.length; i++) {
            Weighting storage removed = list[indices[i]];
            Weighting storage last = list[list.length - 1];
            (removed.strategy, removed.multiplier) = (last.strategy, last.multiplier);
            list.pop();
        }
    }

    function modifyStrategyParams(uint8 quorum, uint256[] calldata indices, uint96[] calldata multipliers)
        external
        governing(quorum)
    {
        require(indices.length > 0, "no strategy indices");
        require(indices.length == multipliers.length, "input length mismatch");
        for (uint256 i; i < indices.length; i++) {
            strategyParamsByIndex[quorum][indices[i]].multiplier = multipliers[i];
        }
    }

    function append(uint8 quorum, Weighting[] calldata entries) private {
        Weighting[] storage list = strategyParamsByIndex[quorum];
        require(entries.length > 0, "no strategies provided");
        require(list.length + entries.length <= 32, "a quorum weighs at most 32 strategies");
        for (uint256 i; i < entries.length; i++) {
            for (uint256 j; j < list.length; j++) {
                require(list[j].strategy != entries[i].strategy, "same strategy 2x");
            }
            require(entries[i].multiplier > 0, "strategy with zero weight");
            list.push(entries[i]);
        }
    }

    function weightOfOperatorForQuorum(uint8 quorum, address operator) public view returns (uint96 weight) {
        Weighting[] storage list = strategyParamsByIndex[quorum];
        address[] memory strategies = new address[](list.length);
        for (uint256 i; i < strategies.length; i++) {
            strategies[i] = list[i].strategy;
        }
        uint256[] memory shares = delegation.getOperatorShares(operator, strategies);
        for (uint256 i; i < shares.length; i++) {
            weight += uint96(shares[i] * list[i].multiplier / 1e18);
        }
    }

    function strategyParamsLength(uint8 quorum) external view returns (uint256) {
        return strategyParamsByIndex[quorum].length;
    }

    function getCurrentStake(bytes32 id, uint8 quorum) public view returns (uint96) {
        return uint96(stakes[quorum][id].latest());
    }

    function getCurrentTotalStake(uint8 quorum) public view returns (uint96) {
        return uint96(totals[quorum].latest());
    }

    function getStakeUpdateIndexAtBlockNumber(bytes32 id, uint8 quorum, uint32 blockNumber)
        external
        view
        returns (uint32)
    {
        return stakes[quorum][id].indexAt(blockNumber);
    }

    function getStakeAtBlockNumberAndIndex(uint8 quorum, uint32 blockNumber, bytes32 id, uint256 index)
        external
        view
        returns (uint96)
    {
        return uint96(stakes[quorum][id].valueAt(blockNumber, index));
    }

    function getTotalStakeIndicesAtBlockNumber(uint32 blockNumber, bytes calldata quorums)
        external
        view
        returns (uint32[] memory indices)
    {
        indices = new uint32[](quorums.length);
        for (uint256 i; i < quorums.length; i++) {
            indices[i] = totals[uint8(quorums[i])].indexAt(blockNumber);
        }
    }

    function getTotalStakeAtBlockNumberFromIndex(uint8 quorum, uint32 blockNumber, uint256 index)
        external
        view
        returns (uint96)
    {
        return uint96(totals[quorum].valueAt(blockNumber, index));
    }
}
