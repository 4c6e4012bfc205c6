package dev.chainstep.simulator.update;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One chain's update state, from its genesis: the clock, and the parts that operations are routed to. */
final class Ledger {
    private final Host host;
    private final Alarms alarms;
    private final List<StakeBook> stakeByRole = new ArrayList<>();
    private final Registry sips;
    private final Registry impls;
    private final Activator activator;

    /** Stored. */
    private long now;

    /** The slot that clients last saw, which is ahead of {@link #now} in the middle of a rollback. */
    private long shown;

    Ledger(Host host) {
        this.host = host;
        alarms = new Alarms(host.config().startSlot());
        for (Role role : Role.values()) {
            stakeByRole.add(new StakeBook(host, role));
        }
        sips = new Registry(host, Role.SIP, stake(Role.SIP), alarms);
        impls = new Registry(host, Role.IMPL, stake(Role.IMPL), alarms);
        activator = new Activator(host, stake(Role.ENDORSER));
        now = host.config().startSlot();
        shown = now;
    }

    Outcome execute(Operation operation) {
        if (operation instanceof Tick tick) {
            advanceTo(now + tick.slots());
            return Outcome.OK;
        } else if (operation instanceof SetStake change) {
            stake(change.role()).set(change.who().value(), change.stake());
            return Outcome.OK;
        } else if (operation instanceof Endorse endorse) {
            return activator.endorse(endorse, now);
        } else if (operation instanceof VoteSip vote) {
            return sips.vote(vote, now);
        } else if (operation instanceof VoteImpl vote) {
            return impls.vote(vote, now);
        } else if (operation instanceof SubmitSip submit) {
            return sips.submit(submit, now);
        } else if (operation instanceof SubmitImpl submit) {
            return impls.submit(submit, now);
        } else if (operation instanceof RevealSip reveal) {
            return sips.reveal(reveal, now);
        } else if (operation instanceof RevealImpl reveal) {
            Outcome outcome = impls.reveal(reveal, now);
            return outcome.isOk() ? vet(reveal) : outcome;
        }
        throw new NoVerdictException(
                "the built-in update node does not take " + Operation.nameOf(operation.getClass()));
    }

    @Nullable
    Value query(Key key) {
        KeyPattern kind = key.pattern();
        Status status;
        if (kind == UpdateKeys.SIP) {
            status = sips.status(key.id(0), now);
        } else if (kind == UpdateKeys.IMPL) {
            Status phase = activator.phase(key.id(0));
            status = phase != null ? phase : impls.status(key.id(0), now);
        } else if (kind == UpdateKeys.SIP_COMMIT || kind == UpdateKeys.IMPL_COMMIT) {
            status = (kind == UpdateKeys.SIP_COMMIT ? sips : impls).commitStatus(key, now);
        } else {
            return number(key);
        }
        return status == null ? null : status.value();
    }

    Observation observe() {
        Observation all = new Observation();
        Consumer<Key> show = key -> all.put(key, query(key));
        List.of(UpdateKeys.SLOT, UpdateKeys.PROTOCOL, UpdateKeys.VERSION).forEach(show);
        if (activator.safetyLagEnd() != null) {
            show.accept(UpdateKeys.SAFETY_LAG_END);
        }
        sips.forEachKey(show);
        impls.forEachKey(show);
        return all;
    }

    void reload() {
        alarms.clear();
        stakeByRole.forEach(StakeBook::reload);
        sips.reload();
        impls.reload();
        activator.reload(now);
    }

    /** Statuses follow from the slot, so those that settled in the undone slots change back. */
    void afterRollback() {
        alarms.forEachBetween(now, shown, host.touch());
        host.touch().accept(UpdateKeys.SLOT);
        shown = now;
    }

    private Outcome vet(RevealImpl impl) {
        if (!sips.isApproved(impl.sip().value())) {
            return Rejections.SIP_NOT_APPROVED;
        }
        boolean rises = !(impl.kind() instanceof Kind.Protocol protocol)
                || protocol.version().value() > protocol.supersedesVersion().value();
        return rises || host.has(Fault.VERSION_NOT_INCREASING) ? Outcome.OK : Rejections.VERSION_NOT_INCREASING;
    }

    private void advanceTo(long target) {
        long from = now;
        host.journal().record(() -> now = from);
        while (now < target) {
            now = Math.min(Math.min(target, activator.wakeAfter(now)), alarms.after(now));
            List<RevealImpl> approved = new ArrayList<>();
            List<Key> due = alarms.at(now);
            for (int i = 0; i < due.size(); i++) {
                ring(due.get(i), approved);
            }
            activator.onSlot(now, approved);
        }
        host.touch().accept(UpdateKeys.SLOT);
        shown = now;
    }

    private void ring(Key key, List<RevealImpl> approved) {
        host.touch().accept(key);
        if (key.pattern() == UpdateKeys.SIP) {
            sips.tallyIfDue(key.id(0), now);
        } else if (key.pattern() == UpdateKeys.IMPL && impls.tallyIfDue(key.id(0), now) instanceof RevealImpl impl) {
            approved.add(impl);
        }
    }

    private @Nullable Value number(Key key) {
        if (key.equals(UpdateKeys.SAFETY_LAG_END)) {
            Long end = activator.safetyLagEnd();
            return end == null ? null : Value.of(end);
        } else if (key.equals(UpdateKeys.SLOT)) {
            return Value.of(now);
        }
        return Value.of(key.equals(UpdateKeys.PROTOCOL) ? activator.currentId() : activator.currentVersion());
    }

    private StakeBook stake(Role role) {
        return stakeByRole.get(role.ordinal());
    }
}
