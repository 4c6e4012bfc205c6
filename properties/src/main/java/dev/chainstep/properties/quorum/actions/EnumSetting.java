package dev.chainstep.properties.quorum.actions;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.internal.Records;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Draw.Setting;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** A setting whose values are the constants of an enum. */
public final class EnumSetting<E extends Enum<E>> {
    private final Setting setting;
    private final Map<String, E> constants = new HashMap<>();

    /** The weights say how often each constant is drawn. */
    public EnumSetting(String name, Class<E> type, int... weights) {
        ImmutableList.Builder<String> values = ImmutableList.builder();
        for (E constant : type.getEnumConstants()) {
            constants.put(Records.nameOf(constant), constant);
            values.addAll(Collections.nCopies(weights[constant.ordinal()], Records.nameOf(constant)));
        }
        setting = new Setting(name, values.build());
    }

    public Setting setting() {
        return setting;
    }

    public E ofTrace(Draw draw) {
        return requireNonNull(constants.get(draw.setting(setting)));
    }

    public E anew(Draw draw) {
        return requireNonNull(constants.get(draw.settingAnew(setting)));
    }
}
