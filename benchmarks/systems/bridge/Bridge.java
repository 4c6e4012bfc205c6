import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import dev.chainstep.sut.*;
import io.vavr.collection.HashSet;
import java.util.*;

/** A bridge pays a transfer that two thirds of its guardians attest, within a limit for each period. */
public final class Bridge implements SystemProvider {
    public static final List<String> BUGS =
            List.of("former-guardian-counts", "period-ends-late", "cancelled-transfer-keeps-attestations");

    record Config(
            @Range(min = 100, max = 100_000) long limit,
            @Range(min = 10, max = 1000) long period) {}

    record Guardian(long value) implements Id {}

    record Nonce(long value) implements Id {}

    record Appoint(Guardian guardian) implements Operation {}

    record Dismiss(Guardian guardian) implements Operation {}

    record Announce(
            Nonce nonce,
            String recipient,
            @Range(min = 1, max = 1_000_000) long amount) implements Operation {}

    record Attest(Nonce nonce, Guardian guardian, String recipient, long amount) implements Operation {}

    record Cancel(Nonce nonce) implements Operation {}

    record Pay(Nonce nonce) implements Operation {}

    record Tick(long elapsed) implements ClockOperation {
        @Override
        public Tick withElapsed(long blocks) {
            return new Tick(blocks);
        }
    }

    record Transfer(Announce terms, HashSet<Guardian> attesters, boolean paid) {}

    /** The period begins with its first payment. */
    record Period(long end, long spent) {}

    record State(Config config, long now, HashSet<Guardian> guardians, IdMap<Transfer> transfers, Period period) {
        Answer<State> announce(Announce op) {
            return transfers.contains(op.nonce)
                    ? Answer.rejected("nonce-used")
                    : ok(transfers.put(op.nonce, new Transfer(op, HashSet.empty(), false)), period);
        }

        Answer<State> attest(Attest op) {
            Transfer transfer = transfers.get(op.nonce);
            if (transfer == null || transfer.paid) return Answer.rejected("not-open");
            if (!guardians.contains(op.guardian)) return Answer.rejected("no-guardian");
            if (!transfer.terms.recipient.equals(op.recipient) || transfer.terms.amount != op.amount) {
                return Answer.rejected("other-terms");
            }
            Transfer attested = new Transfer(transfer.terms, transfer.attesters.add(op.guardian), false);
            return ok(transfers.put(op.nonce, attested), period);
        }

        Answer<State> cancel(Cancel op) {
            Transfer transfer = transfers.get(op.nonce);
            return transfer == null || transfer.paid
                    ? Answer.rejected("not-open")
                    : ok(transfers.remove(op.nonce), period);
        }

        Answer<State> pay(Pay op) {
            Transfer transfer = transfers.get(op.nonce);
            if (transfer == null || transfer.paid) return Answer.rejected("not-open");
            if (guardians.size() < 3) return Answer.rejected("too-few-guardians");
            if (3 * transfer.attesters.intersect(guardians).size() < 2 * guardians.size()) {
                return Answer.rejected("no-quorum");
            }
            Period current = now >= period.end ? new Period(now + config.period, 0) : period;
            if (current.spent + transfer.terms.amount > config.limit) return Answer.rejected("over-limit");
            return ok(
                    transfers.put(op.nonce, new Transfer(transfer.terms, transfer.attesters, true)),
                    new Period(current.end, current.spent + transfer.terms.amount));
        }

        Answer<State> ok(IdMap<Transfer> changed, Period current) {
            return Answer.ok(new State(config, now, guardians, changed, current));
        }

        Answer<State> at(long time, HashSet<Guardian> appointed) {
            return Answer.ok(new State(config, time, appointed, transfers, period));
        }
    }

    @Override
    public Suite<Config, State> suite() {
        return Suite.of(RuleModel.named(
                        "bridge",
                        Config.class,
                        config -> new State(config, 0, HashSet.empty(), IdMap.empty(), new Period(0, 0)))
                .withRule(Appoint.class, (s, op) -> s.at(s.now, s.guardians.add(op.guardian)))
                .withRule(Dismiss.class, (s, op) -> s.at(s.now, s.guardians.remove(op.guardian)))
                .withRule(Tick.class, (s, op) -> s.at(s.now + op.elapsed, s.guardians))
                .withRule(Announce.class, State::announce)
                .withRule(Attest.class, State::attest)
                .withRule(Cancel.class, State::cancel)
                .withRule(Pay.class, State::pay)
                .withKeys(View.each(State::transfers, View.key("paid/*", Transfer::paid))));
    }

    public static final class Contract implements Sut<Config> {
        private final String bug;
        private final Set<Long> guardians = new TreeSet<>();
        private final Map<Long, Announce> open = new TreeMap<>();
        private final Map<Long, Set<Long>> signatures = new TreeMap<>();
        private final Set<Long> paid = new TreeSet<>();
        private Config config;
        private long block;
        private long resetAt;
        private long left;

        public Contract(String bug) {
            this.bug = bug;
        }

        @Override
        public void start(Config given) {
            config = given;
            block = left = 0;
            resetAt = -1;
            List.of(guardians, paid, open.keySet(), signatures.keySet()).forEach(Set::clear);
        }

        @Override
        public Reply perform(Operation op) {
            if (op instanceof Appoint o) guardians.add(o.guardian.value);
            if (op instanceof Dismiss o) guardians.remove(o.guardian.value);
            if (op instanceof Tick o) block += o.elapsed;
            if (op instanceof Attest o) return attest(o);
            if (op instanceof Pay o) return pay(o.nonce.value);
            if (op instanceof Announce o) {
                if (paid.contains(o.nonce.value) || open.putIfAbsent(o.nonce.value, o) != null) {
                    return Reply.rejected("nonce-used");
                }
                signatures.putIfAbsent(o.nonce.value, new TreeSet<>());
            } else if (op instanceof Cancel o) {
                if (open.remove(o.nonce.value) == null) return Reply.rejected("not-open");
                if (!bug.equals("cancelled-transfer-keeps-attestations")) signatures.remove(o.nonce.value);
            }
            return Reply.ok();
        }

        private Reply attest(Attest o) {
            Announce terms = open.get(o.nonce.value);
            if (terms == null) return Reply.rejected("not-open");
            if (!guardians.contains(o.guardian.value)) return Reply.rejected("no-guardian");
            if (!terms.equals(new Announce(o.nonce, o.recipient, o.amount))) return Reply.rejected("other-terms");
            signatures.get(o.nonce.value).add(o.guardian.value);
            return Reply.ok();
        }

        private Reply pay(long nonce) {
            if (!open.containsKey(nonce)) return Reply.rejected("not-open");
            if (guardians.size() <= 2) return Reply.rejected("too-few-guardians");
            long valid = signatures.get(nonce).stream()
                    .filter(signer -> guardians.contains(signer) || bug.equals("former-guardian-counts"))
                    .count();
            if (valid < (2 * guardians.size() + 2) / 3) return Reply.rejected("no-quorum");
            boolean resets = bug.equals("period-ends-late") ? block > resetAt : block >= resetAt;
            long available = resets ? config.limit : left;
            if (open.get(nonce).amount > available) return Reply.rejected("over-limit");
            resetAt = resets ? block + config.period : resetAt;
            left = available - open.remove(nonce).amount;
            paid.add(nonce);
            return Reply.ok();
        }

        @Override
        public Observation observe() {
            Observation seen = new Observation();
            open.keySet().forEach(nonce -> seen.put("paid/" + nonce, false));
            paid.forEach(nonce -> seen.put("paid/" + nonce, true));
            return seen;
        }
    }
}
