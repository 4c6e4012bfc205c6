import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import dev.chainstep.sut.*;
import java.util.*;

/** Loans against collateral. An unhealthy loan is flagged, and may be liquidated in part after a day of grace. */
public final class Lending implements SystemProvider {
    public static final List<String> BUGS =
            List.of("healthy-on-the-limit-flagged", "flag-outlives-rescue", "second-liquidation-skips-cap");

    private static final long GRACE = 86_400;

    record Config(int limitPercent, int bonusPercent) {
        Config {
            checkArgument(50 <= limitPercent && limitPercent <= 90 && 0 <= bonusPercent && bonusPercent <= 15);
        }
    }

    record User(long value) implements Id {}

    record Amount(@Range(min = 1, max = 1_000_000_000) long value) implements Scalar {}

    record Supply(User user, Amount collateral) implements Operation {}

    record Borrow(User user, Amount debt) implements Operation {}

    record Repay(User user, Amount debt) implements Operation {}

    record SetPrice(@Range(min = 1, max = 10_000) long price) implements Operation {}

    record Flag(User user) implements Operation {}

    record Liquidate(User user, Amount debt) implements Operation {}

    record Wait(long elapsed) implements ClockOperation {
        @Override
        public Wait withElapsed(long seconds) {
            return new Wait(seconds);
        }
    }

    /** {@code flaggedAt} is -1 while there is no flag. */
    record Loan(long collateral, long debt, long flaggedAt) {}

    record State(Config config, long now, long price, IdMap<Loan> loans) {
        Answer<State> supply(Supply op) {
            Loan loan = loan(op.user);
            return ok(op.user, new Loan(loan.collateral + op.collateral.value, loan.debt, loan.flaggedAt));
        }

        Answer<State> borrow(Borrow op) {
            Loan loan = loan(op.user);
            Loan next = new Loan(loan.collateral, loan.debt + op.debt.value, loan.flaggedAt);
            return isHealthy(next) ? ok(op.user, next) : Answer.rejected("over-limit");
        }

        Answer<State> repay(Repay op) {
            Loan loan = loan(op.user);
            return op.debt.value > loan.debt
                    ? Answer.rejected("overpaid")
                    : ok(op.user, new Loan(loan.collateral, loan.debt - op.debt.value, loan.flaggedAt));
        }

        Answer<State> flag(Flag op) {
            Loan loan = loan(op.user);
            if (isHealthy(loan)) return Answer.rejected("healthy");
            if (loan.flaggedAt >= 0) return Answer.rejected("flagged");
            return ok(op.user, new Loan(loan.collateral, loan.debt, now));
        }

        Answer<State> liquidate(Liquidate op) {
            Loan loan = loan(op.user);
            if (isHealthy(loan)) return Answer.rejected("healthy");
            if (loan.flaggedAt < 0 || now < loan.flaggedAt + GRACE) return Answer.rejected("in-grace");
            if (2 * op.debt.value > loan.debt) return Answer.rejected("over-half");
            long seized = Math.min(loan.collateral, op.debt.value * (100 + config.bonusPercent) / 100 / price);
            return ok(op.user, new Loan(loan.collateral - seized, loan.debt - op.debt.value, loan.flaggedAt));
        }

        boolean isHealthy(Loan loan) {
            return loan.debt <= loan.collateral * price * config.limitPercent / 100;
        }

        Loan loan(User user) {
            return loans.getOrElse(user.value, new Loan(0, 0, -1));
        }

        /** Any change that leaves a loan healthy lifts its flag. */
        Answer<State> ok(User user, Loan loan) {
            Loan kept = isHealthy(loan) ? new Loan(loan.collateral, loan.debt, -1) : loan;
            return Answer.ok(new State(config, now, price, loans.put(user, kept)));
        }
    }

    @Override
    public Suite<Config, State> suite() {
        return Suite.of(RuleModel.named("lending", Config.class, config -> new State(config, 0, 100, IdMap.empty()))
                .withRule(Supply.class, State::supply)
                .withRule(Borrow.class, State::borrow)
                .withRule(Repay.class, State::repay)
                .withRule(Flag.class, State::flag)
                .withRule(Liquidate.class, State::liquidate)
                .withRule(SetPrice.class, (s, op) -> Answer.ok(new State(s.config, s.now, op.price, s.loans)))
                .withRule(Wait.class, (s, op) -> Answer.ok(new State(s.config, s.now + op.elapsed, s.price, s.loans)))
                .withKeys(View.each(
                        State::loans,
                        View.all(View.key("collateral/*", Loan::collateral), View.key("debt/*", Loan::debt)))));
    }

    public static final class Contract implements Sut<Config> {
        private static final class Position {
            long collateral;
            long debt;
            long liquidableAt = Long.MAX_VALUE;
            boolean wasLiquidated;
        }

        private final String bug;
        private final Map<Long, Position> positions = new TreeMap<>();
        private Config config;
        private long clock;
        private long price;

        public Contract(String bug) {
            this.bug = bug;
        }

        @Override
        public void start(Config given) {
            config = given;
            clock = 0;
            price = 100;
            positions.clear();
        }

        @Override
        public Reply perform(Operation op) {
            if (op instanceof Supply o) return change(o.user, o.collateral.value, 0, true);
            if (op instanceof Flag o) return flag(of(o.user));
            if (op instanceof Liquidate o) return liquidate(o.user, o.debt.value);
            if (op instanceof Borrow o) {
                return room(of(o.user)) < o.debt.value
                        ? Reply.rejected("over-limit")
                        : change(o.user, 0, o.debt.value, true);
            } else if (op instanceof Repay o) {
                return of(o.user).debt < o.debt.value
                        ? Reply.rejected("overpaid")
                        : change(o.user, 0, -o.debt.value, !bug.equals("flag-outlives-rescue"));
            } else if (op instanceof SetPrice o) {
                price = o.price;
            } else {
                clock += ((Wait) op).elapsed;
            }
            return Reply.ok();
        }

        private Reply flag(Position p) {
            boolean isOnLimit = room(p) == 0 && p.debt > 0 && bug.equals("healthy-on-the-limit-flagged");
            if (room(p) >= 0 && !isOnLimit) return Reply.rejected("healthy");
            if (p.liquidableAt != Long.MAX_VALUE) return Reply.rejected("flagged");
            p.liquidableAt = clock + GRACE;
            return Reply.ok();
        }

        private Reply liquidate(User user, long repaid) {
            Position p = of(user);
            if (room(p) >= 0) return Reply.rejected("healthy");
            if (clock < p.liquidableAt) return Reply.rejected("in-grace");
            long cap = p.wasLiquidated && bug.equals("second-liquidation-skips-cap") ? p.debt : p.debt / 2;
            if (repaid > cap) return Reply.rejected("over-half");
            p.wasLiquidated = true;
            long seized = (repaid + repaid * config.bonusPercent / 100) / price;
            return change(user, -Math.min(seized, p.collateral), -repaid, true);
        }

        private Reply change(User user, long collateral, long debt, boolean mayLift) {
            Position p = positions.computeIfAbsent(user.value, id -> new Position());
            p.collateral += collateral;
            p.debt += debt;
            if (mayLift && room(p) >= 0) p.liquidableAt = Long.MAX_VALUE;
            return Reply.ok();
        }

        private long room(Position p) {
            return config.limitPercent * p.collateral * price / 100 - p.debt;
        }

        private Position of(User user) {
            return positions.getOrDefault(user.value, new Position());
        }

        @Override
        public Observation observe() {
            Observation seen = new Observation();
            positions.forEach(
                    (id, p) -> seen.put("collateral/" + id, p.collateral).put("debt/" + id, p.debt));
            return seen;
        }
    }
}
