pragma solidity ^0.8.20;

import {Core, Signed, requireSigner} from "./Core.sol";
import {History} from "./History.sol";
import {Curve, G1, KeyOffer, Keys} from "./Keys.sol";
import {Members} from "./Members.sol";
import {Stakes, Weighting} from "./Stakes.sol";

struct Limits {
    uint32 maxOperators;
    uint16 kickBipsOfOperatorStake;
    uint16 kickBipsOfTotalStake;
}

struct Kick {
    uint8 quorum;
    address operator;
}

/// Who is in which quorum. It is its own service manager and pauser registry, and its deployer holds every role.
contract Coordinator {
    error QuorumFull(uint8 quorum);
    error Paused();

    address public immutable owner = msg.sender;
    address public immutable ejector = msg.sender;
    address public immutable unpauser = msg.sender;
    address public immutable serviceManager = address(this);
    address public immutable pauserRegistry = address(this);
    address public immutable churnApprover;
    Core public immutable avsDirectory;
    Stakes public immutable stakeRegistry;
    Keys public immutable blsApkRegistry = new Keys();
    Members public immutable indexRegistry = new Members();

    uint256 public paused;
    uint8 public quorumCount;
    mapping(uint8 quorum => Limits) public getOperatorSetParams;
    mapping(uint8 quorum => uint256) public quorumUpdateBlockNumber;
    mapping(address operator => bytes32) public getOperatorId;
    mapping(bytes32 id => History) private bitmaps;
    mapping(bytes32 salt => bool) private usedSalts;

    modifier onlyOwner() {
        require(msg.sender == owner, "caller is not the owner");
        _;
    }

    modifier gate(uint256 flag) {
        if (paused & flag != 0) revert Paused();
        _;
    }

    constructor(address approver, bool plantedBug) {
        churnApprover = approver;
        avsDirectory = new Core();
        stakeRegistry = new Stakes(avsDirectory, plantedBug);
    }

    function registerOperator(bytes calldata quorums, string calldata, KeyOffer calldata key, Signed calldata consent)
        external
        gate(1)
    {
        bindKey(key);
        enter(quorums, consent);
        for (uint256 i; i < quorums.length; i++) {
            if (overfull(uint8(quorums[i]))) revert QuorumFull(uint8(quorums[i]));
        }
    }

    function registerOperatorWithChurn(
        bytes calldata quorums,
        string calldata,
        KeyOffer calldata key,
        Kick[] calldata kicks,
        Signed calldata approval,
        Signed calldata consent
    ) external gate(1) {
        require(kicks.length == quorums.length, "input length mismatch");
        bindKey(key);
        spendApproval(kicks, approval);
        enter(quorums, consent);
        for (uint256 i; i < quorums.length; i++) {
            if (overfull(uint8(quorums[i]))) displace(uint8(quorums[i]), kicks[i]);
        }
    }

    function deregisterOperator(bytes calldata quorums) external gate(2) {
        leave(msg.sender, quorums);
    }

    function ejectOperator(address operator, bytes calldata quorums) external onlyOwner {
        leave(operator, quorums);
    }

    function updateOperators(address[] calldata operators) external gate(4) {
        for (uint256 i; i < operators.length; i++) {
            uint256 held = quorumsOf(operators[i]);
            for (uint8 quorum; held >> quorum != 0; quorum++) {
                if (held >> quorum & 1 == 1) refresh(operators[i], quorum);
            }
        }
    }

    function updateOperatorsForQuorum(address[][] calldata lists, bytes calldata quorums) external gate(4) {
        checkList(quorums);
        require(lists.length == quorums.length, "input length mismatch");
        for (uint256 i; i < quorums.length; i++) {
            sweep(uint8(quorums[i]), lists[i]);
        }
    }

    function createQuorum(Limits calldata limits, uint96 minimum, Weighting[] calldata strategies) external onlyOwner {
        require(quorumCount < 192, "max quorums reached");
        uint8 quorum = quorumCount++;
        getOperatorSetParams[quorum] = limits;
        stakeRegistry.create(quorum, minimum, strategies);
        blsApkRegistry.create(quorum);
        indexRegistry.create(quorum);
    }

    function setOperatorSetParams(uint8 quorum, Limits calldata limits) external onlyOwner {
        require(quorum < quorumCount, "quorum does not exist");
        getOperatorSetParams[quorum] = limits;
    }

    function pause(uint256 flags) external onlyOwner {
        require(paused & ~flags == 0, "invalid attempt to unpause");
        paused = flags;
    }

    function unpause(uint256 flags) external onlyOwner {
        require(flags & ~paused == 0, "invalid attempt to pause");
        paused = flags;
    }

    function bindKey(KeyOffer calldata key) private {
        if (getOperatorId[msg.sender] == 0) {
            getOperatorId[msg.sender] = blsApkRegistry.bind(msg.sender, key, pubkeyRegistrationMessageHash(msg.sender));
        }
    }

    function spendApproval(Kick[] calldata kicks, Signed calldata approval) private {
        require(!usedSalts[approval.salt], "salt already used");
        require(approval.expiry >= block.timestamp, "churnApprover signature expired");
        bytes32 digest = calculateOperatorChurnApprovalDigestHash(
            msg.sender, getOperatorId[msg.sender], kicks, approval.salt, approval.expiry
        );
        requireSigner(churnApprover, digest, approval.signature);
        usedSalts[approval.salt] = true;
    }

    function checkList(bytes memory quorums) private view returns (uint256 bitmap) {
        for (uint256 i; i < quorums.length; i++) {
            require(i == 0 || quorums[i - 1] < quorums[i], "the list is not ordered");
            bitmap |= 1 << uint8(quorums[i]);
        }
        require(bitmap >> quorumCount == 0, "quorum does not exist");
    }

    function enter(bytes calldata quorums, Signed calldata consent) private {
        bytes32 id = getOperatorId[msg.sender];
        uint256 held = quorumsOf(msg.sender);
        uint256 wanted = checkList(quorums);
        require(wanted != 0, "bitmap cannot be 0");
        require(wanted & held == 0, "already registered for some quorums");
        if (held == 0) avsDirectory.list(msg.sender, consent);
        bitmaps[id].set(held | wanted);
        for (uint256 i; i < quorums.length; i++) {
            uint8 quorum = uint8(quorums[i]);
            require(stakeRegistry.weigh(quorum, msg.sender, id), "does not meet minimum stake");
            blsApkRegistry.add(quorum, msg.sender);
            indexRegistry.add(quorum, id);
        }
    }

    function leave(address operator, bytes memory quorums) private {
        bytes32 id = getOperatorId[operator];
        uint256 held = quorumsOf(operator);
        require(held != 0, "operator is not registered");
        uint256 left = checkList(quorums);
        require(left != 0, "bitmap cannot be 0");
        require(left & ~held == 0, "operator not in quorum");
        if (left == held) avsDirectory.unlist(operator);
        bitmaps[id].set(held & ~left);
        for (uint256 i; i < quorums.length; i++) {
            uint8 quorum = uint8(quorums[i]);
            stakeRegistry.remove(quorum, operator, id);
            blsApkRegistry.remove(quorum, operator);
            indexRegistry.remove(quorum, id);
        }
    }

    function refresh(address operator, uint8 quorum) private {
        if (!stakeRegistry.weigh(quorum, operator, getOperatorId[operator])) leave(operator, abi.encodePacked(quorum));
    }

    function sweep(uint8 quorum, address[] calldata operators) private {
        require(operators.length == indexRegistry.totalOperatorsForQuorum(quorum), "does not match quorum total");
        for (uint256 i; i < operators.length; i++) {
            require(quorumsOf(operators[i]) >> quorum & 1 == 1, "operator not in quorum");
            require(i == 0 || operators[i - 1] < operators[i], "must be sorted in ascending order");
            refresh(operators[i], quorum);
        }
        quorumUpdateBlockNumber[quorum] = block.number;
    }

    function displace(uint8 quorum, Kick calldata kick) private {
        require(kick.operator != msg.sender, "cannot churn self");
        require(kick.quorum == quorum, "quorum not the same as signed");
        Limits memory limits = getOperatorSetParams[quorum];
        uint96 newcomer = stakeRegistry.getCurrentStake(getOperatorId[msg.sender], quorum);
        uint96 target = stakeRegistry.getCurrentStake(getOperatorId[kick.operator], quorum);
        require(newcomer > target * limits.kickBipsOfOperatorStake / 10_000, "insufficient stake for churn");
        uint96 ceiling = stakeRegistry.getCurrentTotalStake(quorum) * limits.kickBipsOfTotalStake / 10_000;
        require(target < ceiling, "cannot kick operator with more stake");
        leave(kick.operator, abi.encodePacked(quorum));
    }

    function overfull(uint8 quorum) private view returns (bool) {
        return indexRegistry.totalOperatorsForQuorum(quorum) > getOperatorSetParams[quorum].maxOperators;
    }

    function quorumsOf(address operator) private view returns (uint256) {
        return getCurrentQuorumBitmap(getOperatorId[operator]);
    }

    function getCurrentQuorumBitmap(bytes32 id) public view returns (uint192) {
        return uint192(bitmaps[id].latest());
    }

    function getOperatorStatus(address operator) external view returns (uint8) {
        return getOperatorId[operator] == 0 ? 0 : quorumsOf(operator) != 0 ? 1 : 2;
    }

    function getQuorumBitmapIndicesAtBlockNumber(uint32 blockNumber, bytes32[] calldata ids)
        external
        view
        returns (uint32[] memory indices)
    {
        indices = new uint32[](ids.length);
        for (uint256 i; i < ids.length; i++) {
            indices[i] = bitmaps[ids[i]].indexAt(blockNumber);
        }
    }

    function getQuorumBitmapAtBlockNumberByIndex(bytes32 id, uint32 blockNumber, uint256 index)
        external
        view
        returns (uint192)
    {
        return uint192(bitmaps[id].valueAt(blockNumber, index));
    }

    function pubkeyRegistrationMessageHash(address operator) public view returns (G1 memory) {
        return Curve.pointFrom(keccak256(abi.encode("key", address(this), operator)));
    }

    function calculateOperatorChurnApprovalDigestHash(
        address newcomer,
        bytes32 id,
        Kick[] calldata kicks,
        bytes32 salt,
        uint256 expiry
    ) public view returns (bytes32) {
        return keccak256(abi.encode("churn", address(this), newcomer, id, kicks, salt, expiry));
    }
}
