package dev.chainstep.properties.quorum;

import com.google.common.collect.Lists;
import dev.chainstep.model.internal.Records;
import dev.chainstep.properties.Draw.Setting;
import dev.chainstep.properties.quorum.actions.EnumSetting;
import dev.chainstep.properties.quorum.actions.Numbers;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a trace finds in place before its first random step or its flow. Each choice takes any mix of its values, and
 * one that is not made is left to chance. {@code --set} makes the same choices by the same names.
 */
public final class SetUp {
    /** Drawn for each operator of the set-up or of a flow. */
    public enum Users {
        DEFAULT,
        /** Ticks before each action, is ejected instead of deregistering, and updates by quorum. */
        ALTERNATIVE
    }

    public enum Quorums {
        ONE,
        TWO,
        /** 3 to 10. */
        MANY,
        /** 192. */
        ALL
    }

    /** How many each quorum weighs. */
    public enum Strategies {
        ONE,
        TWO,
        /** 3 to 32. */
        MANY,
        /** 32. */
        ALL
    }

    /** Drawn for each quorum. */
    public enum MinimumStake {
        NONE,
        SOME
    }

    public enum Fill {
        EMPTY,
        SOME,
        FULL
    }

    static final EnumSetting<Users> USERS = new EnumSetting<>("users", Users.class, 1, 1);
    static final EnumSetting<Quorums> QUORUMS = new EnumSetting<>("quorums", Quorums.class, 25, 43, 30, 2);
    static final EnumSetting<Strategies> STRATEGIES = new EnumSetting<>("strategies", Strategies.class, 16, 14, 9, 1);
    static final EnumSetting<MinimumStake> MINIMUM_STAKE = new EnumSetting<>("minimumStake", MinimumStake.class, 1, 1);
    static final EnumSetting<Fill> FILL = new EnumSetting<>("fill", Fill.class, 1, 2, 2);

    private final io.vavr.collection.Map<String, String> pins;

    private SetUp(io.vavr.collection.Map<String, String> pins) {
        this.pins = pins;
    }

    public static SetUp any() {
        return new SetUp(io.vavr.collection.LinkedHashMap.empty());
    }

    public SetUp users(Users first, Users... others) {
        return pin(USERS.setting(), Lists.asList(first, others));
    }

    public SetUp quorums(Quorums first, Quorums... others) {
        return pin(QUORUMS.setting(), Lists.asList(first, others));
    }

    public SetUp strategies(Strategies first, Strategies... others) {
        return pin(STRATEGIES.setting(), Lists.asList(first, others));
    }

    public SetUp minimumStake(MinimumStake first, MinimumStake... others) {
        return pin(MINIMUM_STAKE.setting(), Lists.asList(first, others));
    }

    public SetUp fill(Fill first, Fill... others) {
        return pin(FILL.setting(), Lists.asList(first, others));
    }

    public SetUp numbers(Numbers first, Numbers... others) {
        return pin(Numbers.CHOICE.setting(), Lists.asList(first, others));
    }

    /** Pins these choices in a suite or a scenario. */
    <T> T pinIn(T target, io.vavr.Function3<T, String, String, T> pin) {
        return pins.foldLeft(target, (pinned, choice) -> pin.apply(pinned, choice._1(), choice._2()));
    }

    private SetUp pin(Setting setting, List<? extends Enum<?>> values) {
        return new SetUp(
                pins.put(setting.name(), values.stream().map(Records::nameOf).collect(Collectors.joining(","))));
    }
}
