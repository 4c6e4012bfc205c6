package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Function;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.chainstep.model.quorum.QuorumId;
import java.util.List;

/** The functions that the mapping calls. Integers are all read as uint256, which holds any of them. */
final class Abi {
    private static final String SIGNED = "(bytes,bytes32,uint256)";
    private static final String KEY = "((uint256,uint256),(uint256,uint256),(uint256[2],uint256[2]))";
    private static final String SET = "(uint32,uint16,uint16)";
    private static final String STRATEGIES = "(address,uint96)[]";
    private static final String KICKS = "(uint8,address)[]";
    private static final String NUMBER = "(uint256)";
    private static final String POINT = "(uint256,uint256)";
    private static final String INDICES = "(uint256[])";
    private static final String HASH = "(bytes32)";

    // The coordinator.
    static final Function REGISTER = Function.parse("registerOperator(bytes,string," + KEY + "," + SIGNED + ")");
    static final Function REGISTER_WITH_CHURN = Function.parse(
            "registerOperatorWithChurn(bytes,string," + KEY + "," + KICKS + "," + SIGNED + "," + SIGNED + ")");
    static final Function DEREGISTER = Function.parse("deregisterOperator(bytes)");
    static final Function EJECT = Function.parse("ejectOperator(address,bytes)");
    static final Function UPDATE = Function.parse("updateOperators(address[])");
    static final Function SWEEP = Function.parse("updateOperatorsForQuorum(address[][],bytes)");
    static final Function CREATE_QUORUM = Function.parse("createQuorum(" + SET + ",uint96," + STRATEGIES + ")");
    static final Function SET_LIMITS = Function.parse("setOperatorSetParams(uint8," + SET + ")");
    static final Function PAUSE = Function.parse("pause(uint256)");
    static final Function UNPAUSE = Function.parse("unpause(uint256)");
    static final Function PAUSED = Function.parse("paused()", NUMBER);
    static final Function QUORUM_COUNT = Function.parse("quorumCount()", "(uint8)");
    static final Function OPERATOR_ID = Function.parse("getOperatorId(address)", HASH);
    static final Function STATUS = Function.parse("getOperatorStatus(address)", NUMBER);
    static final Function BITMAP = Function.parse("getCurrentQuorumBitmap(bytes32)", NUMBER);
    static final Function LIMITS = Function.parse("getOperatorSetParams(uint8)", "(uint256,uint256,uint256)");
    static final Function UPDATED_AT = Function.parse("quorumUpdateBlockNumber(uint8)", NUMBER);
    static final Function BITMAP_INDEX =
            Function.parse("getQuorumBitmapIndicesAtBlockNumber(uint32,bytes32[])", INDICES);
    static final Function BITMAP_AT =
            Function.parse("getQuorumBitmapAtBlockNumberByIndex(bytes32,uint32,uint256)", NUMBER);
    static final Function KEY_MESSAGE = Function.parse("pubkeyRegistrationMessageHash(address)", POINT);
    static final Function APPROVAL_DIGEST = Function.parse(
            "calculateOperatorChurnApprovalDigestHash(address,bytes32," + KICKS + ",bytes32,uint256)", HASH);

    // The stake registry.
    static final Function SET_MINIMUM = Function.parse("setMinimumStakeForQuorum(uint8,uint96)");
    static final Function ADD_STRATEGIES = Function.parse("addStrategies(uint8," + STRATEGIES + ")");
    static final Function REMOVE_STRATEGIES = Function.parse("removeStrategies(uint8,uint256[])");
    static final Function MODIFY_STRATEGIES = Function.parse("modifyStrategyParams(uint8,uint256[],uint96[])");
    static final Function MINIMUM = Function.parse("minimumStakeForQuorum(uint8)", NUMBER);
    static final Function STRATEGY_COUNT = Function.parse("strategyParamsLength(uint8)", NUMBER);
    static final Function STRATEGY = Function.parse("strategyParamsByIndex(uint8,uint256)", "(address,uint96)");
    static final Function STAKE = Function.parse("getCurrentStake(bytes32,uint8)", NUMBER);
    static final Function TOTAL = Function.parse("getCurrentTotalStake(uint8)", NUMBER);
    static final Function WEIGHT = Function.parse("weightOfOperatorForQuorum(uint8,address)", NUMBER);
    static final Function STAKE_INDEX =
            Function.parse("getStakeUpdateIndexAtBlockNumber(bytes32,uint8,uint32)", NUMBER);
    static final Function STAKE_AT =
            Function.parse("getStakeAtBlockNumberAndIndex(uint8,uint32,bytes32,uint256)", NUMBER);
    static final Function TOTAL_INDEX = Function.parse("getTotalStakeIndicesAtBlockNumber(uint32,bytes)", INDICES);
    static final Function TOTAL_AT =
            Function.parse("getTotalStakeAtBlockNumberFromIndex(uint8,uint32,uint256)", NUMBER);

    // The key registry and the index registry.
    static final Function PUBKEY = Function.parse("operatorToPubkey(address)", POINT);
    static final Function APK = Function.parse("getApk(uint8)", POINT);
    static final Function APK_INDEX = Function.parse("getApkIndicesAtBlockNumber(bytes,uint256)", INDICES);
    static final Function APK_HASH_AT =
            Function.parse("getApkHashAtBlockNumberAndIndex(uint8,uint32,uint256)", "(bytes24)");
    static final Function MEMBER_COUNT = Function.parse("totalOperatorsForQuorum(uint8)", NUMBER);
    static final Function MEMBERS_AT = Function.parse("getOperatorListAtBlockNumber(uint8,uint32)", "(bytes32[])");

    // The AVS directory and the delegation manager.
    static final Function IN_AVS = Function.parse("avsOperatorStatus(address,address)", NUMBER);
    static final Function CONSENT_DIGEST =
            Function.parse("calculateOperatorAVSRegistrationDigestHash(address,address,bytes32,uint256)", HASH);
    static final Function SHARES = Function.parse("operatorShares(address,address)", NUMBER);

    private Abi() {}

    /** A function without arguments that returns an address. */
    static Function addressGetter(String name) {
        return Function.parse(name + "()", "(address)");
    }

    static int uint8(QuorumId quorum) {
        return (int) quorum.value();
    }

    static byte[] bytes(List<QuorumId> quorums) {
        return Bytes.toArray(Lists.transform(quorums, QuorumId::value));
    }
}
