package dev.chainstep.sut.evm;

import static com.google.common.base.Preconditions.checkArgument;

import com.esaulpaugh.headlong.abi.Function;
import com.google.common.base.Ascii;
import dev.chainstep.model.Outcome;
import dev.chainstep.sut.evm.internal.abi.Hex;
import io.vavr.collection.Vector;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Maps reverts to a model's reasons. The first rule that fits counts. Every method returns a new value. */
public final class Reverts {
    private static final Pattern SELECTOR = Pattern.compile("0x\\p{XDigit}{8}");

    private record Rule(Predicate<Revert> fits, Outcome reason) {}

    private final Vector<Rule> rules;

    private Reverts(Vector<Rule> rules) {
        this.rules = rules;
    }

    public static Reverts none() {
        return new Reverts(Vector.empty());
    }

    /** A revert string that contains any of the fragments. */
    public Reverts containing(Outcome reason, String... fragments) {
        return matching(
                reason,
                revert -> revert.message()
                        .filter(text -> Stream.of(fragments).anyMatch(text::contains))
                        .isPresent());
    }

    /** A custom error, by its signature, such as {@code TooPoor(uint256)}, or its selector, such as 0x1f2a2005. */
    public Reverts error(Outcome reason, String error) {
        String selector = SELECTOR.matcher(error).matches()
                ? Ascii.toLowerCase(error)
                : Hex.of(Function.parse(error).selector());
        return matching(reason, revert -> revert.selector().equals(selector));
    }

    public Reverts panic(Outcome reason, int code) {
        return matching(reason, revert -> revert.isPanic(code));
    }

    public Reverts matching(Outcome reason, Predicate<Revert> fits) {
        checkArgument(!reason.isOk(), "a revert is never ok");
        return new Reverts(rules.append(new Rule(fits, reason)));
    }

    /** These rules, and then the others. */
    public Reverts orElse(Reverts others) {
        return new Reverts(rules.appendAll(others.rules));
    }

    /** A rejection for any reason but those that these rules give. */
    Outcome other() {
        return Outcome.rejectedExcept(rules.map(Rule::reason)
                .filter(reason -> !reason.equals(Outcome.REJECTED))
                .toJavaList());
    }

    public Optional<Outcome> reasonFor(Revert revert) {
        return rules.find(rule -> rule.fits.test(revert)).map(Rule::reason).toJavaOptional();
    }
}
