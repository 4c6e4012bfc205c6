package dev.chainstep.model.update.rules;

import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import org.apache.commons.numbers.fraction.BigFraction;

/** The three distributions as they are now. */
public record Stakes(Distribution sip, Distribution impl, Distribution endorser) {
    static Stakes genesis(UpdateConfig config) {
        BigFraction ratio = config.adversarialStakeRatio();
        return new Stakes(
                Distribution.of(config.stake().sip(), ratio),
                Distribution.of(config.stake().impl(), ratio),
                Distribution.of(config.stake().endorser(), ratio));
    }

    public Distribution of(Role role) {
        return role == Role.SIP ? sip : role == Role.IMPL ? impl : endorser;
    }

    Stakes with(Role role, Distribution changed) {
        return new Stakes(
                role == Role.SIP ? changed : sip,
                role == Role.IMPL ? changed : impl,
                role == Role.ENDORSER ? changed : endorser);
    }
}
