import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import dev.chainstep.sut.*;
import java.util.*;

/** A stream pays its deposit out at a rate for each block that it runs, once it has run past a cliff. */
public final class Payroll implements SystemProvider {
    public static final List<String> BUGS =
            List.of("cliff-ends-late", "second-pause-forgets-first", "refill-pays-for-dry-blocks");

    record Config(@Range(min = 5, max = 5000) long cliff) {}

    record Stream(long value) implements Id {}

    record Start(
            Stream stream,
            @Range(min = 1, max = 10_000) long rate,
            @Range(min = 1, max = 1_000_000_000) long deposit) implements Operation {}

    record Pause(Stream stream) implements Operation {}

    record Resume(Stream stream) implements Operation {}

    record Refill(
            Stream stream,
            @Range(min = 1, max = 1_000_000_000) long amount) implements Operation {}

    /** Takes all that is due. */
    record Collect(Stream stream) implements Operation {}

    record Tick(@Range(min = 1, max = 1_000_000) long elapsed) implements ClockOperation {
        @Override
        public Tick withElapsed(long blocks) {
            return new Tick(blocks);
        }
    }

    record Wage(long rate, long unearned, long due, long paid, long blocksRun, boolean paused) {
        Wage after(long blocks) {
            long earned = Math.min(unearned, rate * blocks);
            return paused ? this : new Wage(rate, unearned - earned, due + earned, paid, blocksRun + blocks, false);
        }
    }

    record State(Config config, IdMap<Wage> wages) {
        Answer<State> start(Start op) {
            return wages.contains(op.stream)
                    ? Answer.rejected("exists")
                    : ok(op.stream, new Wage(op.rate, op.deposit, 0, 0, 0, false));
        }

        Answer<State> pause(Stream stream, boolean paused) {
            Wage wage = wages.get(stream);
            if (wage == null) return Answer.rejected("unknown");
            if (wage.paused == paused) return Answer.rejected("no-change");
            return ok(stream, new Wage(wage.rate, wage.unearned, wage.due, wage.paid, wage.blocksRun, paused));
        }

        Answer<State> refill(Refill op) {
            Wage wage = wages.get(op.stream);
            if (wage == null) return Answer.rejected("unknown");
            return ok(
                    op.stream,
                    new Wage(wage.rate, wage.unearned + op.amount, wage.due, wage.paid, wage.blocksRun, wage.paused));
        }

        Answer<State> collect(Collect op) {
            Wage wage = wages.get(op.stream);
            if (wage == null) return Answer.rejected("unknown");
            if (wage.blocksRun < config.cliff) return Answer.rejected("before-cliff");
            return ok(
                    op.stream,
                    new Wage(wage.rate, wage.unearned, 0, wage.paid + wage.due, wage.blocksRun, wage.paused));
        }

        Answer<State> tick(Tick op) {
            IdMap<Wage> later = wages;
            for (IdMap.Entry<Wage> entry : wages) {
                later = later.put(entry.id(), entry.value().after(op.elapsed));
            }
            return Answer.ok(new State(config, later));
        }

        Answer<State> ok(Stream stream, Wage wage) {
            return Answer.ok(new State(config, wages.put(stream, wage)));
        }
    }

    @Override
    public Suite<Config, State> suite() {
        return Suite.of(RuleModel.named("payroll", Config.class, config -> new State(config, IdMap.empty()))
                .withRule(Start.class, State::start)
                .withRule(Pause.class, (s, op) -> s.pause(op.stream, true))
                .withRule(Resume.class, (s, op) -> s.pause(op.stream, false))
                .withRule(Refill.class, State::refill)
                .withRule(Collect.class, State::collect)
                .withRule(Tick.class, State::tick)
                .withKeys(View.each(State::wages, View.key("paid/*", Wage::paid))));
    }

    /** It does nothing on a tick, and works out what has streamed when it is asked. */
    public static final class Contract implements Sut<Config> {
        private static final class Account {
            long rate;
            long deposited;
            long paid;
            long began;
            long pausedAt = -1;
            long pausedFor;
            /** What would have streamed while there was nothing left. */
            long forgone;
        }

        private final String bug;
        private final Map<Long, Account> accounts = new TreeMap<>();
        private long cliff;
        private long block;

        public Contract(String bug) {
            this.bug = bug;
        }

        @Override
        public void start(Config given) {
            cliff = given.cliff;
            block = 0;
            accounts.clear();
        }

        @Override
        public Reply perform(Operation op) {
            if (op instanceof Tick o) {
                block += o.elapsed;
            } else if (op instanceof Start o) {
                Account account = new Account();
                if (accounts.putIfAbsent(o.stream.value, account) != null) return Reply.rejected("exists");
                account.rate = o.rate;
                account.deposited = o.deposit;
                account.began = block;
            } else {
                Stream stream = op instanceof Pause o
                        ? o.stream
                        : op instanceof Resume o ? o.stream : op instanceof Refill o ? o.stream : ((Collect) op).stream;
                Account account = accounts.get(stream.value);
                return account == null ? Reply.rejected("unknown") : act(account, op);
            }
            return Reply.ok();
        }

        private Reply act(Account account, Operation op) {
            long run = (account.pausedAt < 0 ? block : account.pausedAt) - account.began - account.pausedFor;
            long streamed = run * account.rate - account.forgone;
            if (op instanceof Refill o) {
                if (!bug.equals("refill-pays-for-dry-blocks"))
                    account.forgone += Math.max(0, streamed - account.deposited);
                account.deposited += o.amount;
            } else if (op instanceof Collect) {
                if (bug.equals("cliff-ends-late") ? run <= cliff : run < cliff) return Reply.rejected("before-cliff");
                account.paid = Math.min(streamed, account.deposited);
            } else if (op instanceof Pause != account.pausedAt < 0) {
                return Reply.rejected("no-change");
            } else if (op instanceof Pause) {
                account.pausedAt = block;
            } else {
                account.pausedFor =
                        block - account.pausedAt + (bug.equals("second-pause-forgets-first") ? 0 : account.pausedFor);
                account.pausedAt = -1;
            }
            return Reply.ok();
        }

        @Override
        public Observation observe() {
            Observation seen = new Observation();
            accounts.forEach((stream, account) -> seen.put("paid/" + stream, account.paid));
            return seen;
        }
    }
}
