package dev.chainstep.sut;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Amount;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Creation;
import dev.chainstep.model.Default;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Ref;
import dev.chainstep.model.View;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A small system for tests, whose operations hold every type that has a JSON form. */
public final class Ledger implements Model<Ledger.Config, IdMap<Long>> {
    public static final Ledger MODEL = new Ledger();

    public record Config(int accounts, @Default("0.25") BigFraction fee) {
        public Config {
            checkArgument(accounts > 0 && accounts <= 100, "accounts must be from 1 to 100");
        }

        public Config(int accounts) {
            this(accounts, BigFraction.of(1, 4));
        }
    }

    public record Account(long value) implements Id {}

    public enum Speed {
        SLOW,
        VERY_FAST
    }

    public sealed interface Target {}

    public record Burn() implements Target {}

    public record PayOut(Account to) implements Target {}

    public record Pay(Account account, @Amount long amount) implements Operation {}

    public record Open(Ref creates) implements Creation {}

    public record Close(List<Ref> channels) implements Operation {}

    public record Everything(
            String memo,
            BigInteger big,
            BigFraction ratio,
            Speed speed,
            Target target,
            Option<Integer> limit,
            Vector<Boolean> flags,
            IdMap<Long> shares)
            implements Operation {}

    private Ledger() {}

    @Override
    public String name() {
        return "ledger";
    }

    @Override
    public Class<Config> configType() {
        return Config.class;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return List.of(Pay.class, Open.class, Close.class, Everything.class);
    }

    @Override
    public IdMap<Long> initial(Config config) {
        return IdMap.empty();
    }

    @Override
    public Answer<IdMap<Long>> apply(IdMap<Long> state, Operation operation) {
        return operation instanceof Pay pay
                ? Answer.ok(state.put(pay.account(), pay.amount()))
                : Answer.rejected("not-a-payment");
    }

    @Override
    public View<IdMap<Long>> view() {
        return View.each(state -> state, View.key("paid/*", amount -> amount));
    }
}
