package dev.chainstep.model.boundary;

import io.vavr.control.Option;
import org.apache.commons.numbers.fraction.BigFraction;

/** New values for some of the {@link Params}. */
public record ParamsChange(
        Option<Integer> protocol,
        Option<BigFraction> d,
        Option<BigFraction> rho,
        Option<BigFraction> tau,
        Option<Long> k,
        Option<BigFraction> a0) {
    public ParamsChange {
        protocol.forEach(Limits::protocol);
        d.forEach(value -> Limits.share("d", value));
        rho.forEach(value -> Limits.share("rho", value));
        tau.forEach(value -> Limits.share("tau", value));
        k.forEach(Limits::targetPools);
        a0.forEach(value -> Limits.notNegative("a0", value));
    }

    public static ParamsChange ofProtocol(int protocol) {
        return new ParamsChange(
                Option.of(protocol), Option.none(), Option.none(), Option.none(), Option.none(), Option.none());
    }
}
