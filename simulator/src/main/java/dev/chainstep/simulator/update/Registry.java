package dev.chainstep.simulator.update;

import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.model.update.Vote;
import dev.chainstep.simulator.internal.node.IdArray;
import dev.chainstep.simulator.internal.node.Table;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The commits, revelations and ballots of SIPs or of implementations. Statuses are worked out when asked for. */
final class Registry {
    /**
     * A revealed proposal.
     *
     * @param closesAt the end of its present period
     * @param tallyAt the slot of that period's tally
     */
    private record Row(
            Reveal revelation,
            long revealedAt,
            int period,
            long closesAt,
            long tallyAt,
            @Nullable Status verdict) {}

    private final Host host;
    private final KeyPattern commitKeys;
    private final KeyPattern keys;
    private final StakeBook stake;
    private final Alarms alarms;
    private final long window;

    /** After how many slots a revelation, a period's end or a verdict is stable. */
    private final long settling;

    /** By id, then author. */
    private final Table<IdMap<Long>> commitSlots;

    private final Table<Row> proposals;

    /** By id, then period. */
    private final IdArray<IdMap<Table<Vote>>> ballots = new IdArray<>();

    Registry(Host host, Role role, StakeBook stake, Alarms alarms) {
        this.host = host;
        commitKeys = role == Role.SIP ? UpdateKeys.SIP_COMMIT : UpdateKeys.IMPL_COMMIT;
        keys = role == Role.SIP ? UpdateKeys.SIP : UpdateKeys.IMPL;
        this.stake = stake;
        this.alarms = alarms;
        window = host.config().stabilityWindow();
        settling = host.has(Fault.STABILITY_OFF_BY_ONE) ? window + 1 : window;
        commitSlots = new Table<>(host.journal());
        proposals = new Table<>(host.journal(), (id, old, row) -> proposalChanged(id, row));
    }

    Outcome submit(Submit submit, long now) {
        Key key = commitKeys.key(submit.proposal(), submit.author());
        IdMap<Long> authors = authorsOf(key.id(0));
        if (authors.contains(submit.author())) {
            return Rejections.ALREADY_SUBMITTED;
        } else if (!submit.signed()) {
            return Rejections.BAD_SIGNATURE;
        }
        commitSlots.put(key.id(0), authors.put(submit.author(), now));
        host.touch().accept(key);
        host.journal().record(() -> host.touch().accept(key));
        alarms.set(now + window, key);
        return Outcome.OK;
    }

    Outcome reveal(Reveal reveal, long now) {
        long id = reveal.proposal().value();
        Long committedAt = authorsOf(id).get(reveal.author());
        if (committedAt == null) {
            return Rejections.NO_COMMIT;
        } else if (now - committedAt < window) {
            return Rejections.COMMIT_NOT_STABLE;
        } else if (proposals.get(id) != null) {
            return Rejections.ALREADY_REVEALED;
        }
        proposals.put(id, inPeriod(reveal, now, 1, now));
        return Outcome.OK;
    }

    Outcome vote(CastVote vote, long now) {
        if (!vote.signed()) {
            return Rejections.BAD_SIGNATURE;
        }
        Row row = proposals.get(vote.proposal().value());
        if (row == null || (row.verdict == Status.APPROVED && vote.role() == Role.IMPL)) {
            return Rejections.UNKNOWN_PROPOSAL;
        } else if (now - row.revealedAt < settling) {
            return Rejections.VOTING_NOT_STARTED;
        } else if (row.verdict != null || now >= row.closesAt) {
            return Rejections.VOTING_ENDED;
        }
        ballotOf(row).put(vote.voter().value(), vote.vote());
        return Outcome.OK;
    }

    /** Tallies a proposal if that is due now, and returns its revelation if this approves it. */
    @CanIgnoreReturnValue
    @Nullable
    Reveal tallyIfDue(long id, long now) {
        Row row = proposals.get(id);
        if (row == null || row.verdict != null || row.tallyAt != now) {
            return null;
        }
        Status verdict = count(row);
        proposals.put(
                id,
                verdict == null
                        ? inPeriod(row.revelation, row.revealedAt, row.period + 1, now)
                        : new Row(row.revelation, row.revealedAt, row.period, row.closesAt, now, verdict));
        return verdict == Status.APPROVED ? row.revelation : null;
    }

    boolean isApproved(long id) {
        Row row = proposals.get(id);
        return row != null && row.verdict == Status.APPROVED;
    }

    @Nullable
    Status commitStatus(Key key, long now) {
        Long committedAt = authorsOf(key.id(0)).get(key.id(1));
        if (committedAt == null) {
            return null;
        }
        return now - committedAt < window ? Status.SUBMITTED : Status.STABLY_SUBMITTED;
    }

    @Nullable
    Status status(long id, long now) {
        Row row = proposals.get(id);
        if (row == null) {
            return null;
        }
        Status status = row.verdict == null ? Status.REVEALED : row.verdict;
        long since = row.verdict == null ? row.revealedAt : row.tallyAt;
        return now - since < settling ? status : status.stably();
    }

    void forEachKey(Consumer<Key> visitor) {
        forEachCommit((key, slot) -> visitor.accept(key));
        proposals.forEach((id, row) -> visitor.accept(keys.key(id)));
    }

    /** Sets all alarms anew, the past ones too, since a rollback may return to before them. */
    void reload() {
        forEachCommit((key, slot) -> alarms.set(slot + window, key));
        proposals.forEach((id, row) -> {
            if (row.period == 1 || row.verdict != null || !host.has(Fault.RESTART_FORGETS_LATER_PERIODS)) {
                setAlarms(keys.key(id), row);
            }
        });
    }

    private IdMap<Long> authorsOf(long id) {
        return Objects.requireNonNullElse(commitSlots.get(id), IdMap.empty());
    }

    private void forEachCommit(BiConsumer<Key, Long> visitor) {
        commitSlots.forEach((id, authors) ->
                authors.forEachEntry((author, slot) -> visitor.accept(commitKeys.key(id, author), slot)));
    }

    private void proposalChanged(long id, @Nullable Row row) {
        Key key = keys.key(id);
        host.touch().accept(key);
        if (row != null) {
            setAlarms(key, row);
        }
    }

    private void setAlarms(Key key, Row row) {
        if (row.verdict != null) {
            alarms.set(row.tallyAt + settling, key);
            return;
        }
        alarms.set(row.tallyAt, key);
        if (row.period == 1) {
            alarms.set(row.revealedAt + settling, key);
        }
    }

    private Row inPeriod(Reveal revelation, long revealedAt, int period, long now) {
        long cycle = LongMath.saturatedAdd(window, revelation.votingPeriod().saturated());
        long closesAt = LongMath.saturatedAdd(revealedAt, LongMath.saturatedMultiply(period, cycle));
        if (host.has(Fault.PERIOD_END_OVERFLOW)) {
            long wrapped = revealedAt
                    + period * (window + revelation.votingPeriod().slots().longValue());
            closesAt = wrapped < 0 ? Long.MAX_VALUE : wrapped;
        }
        long tallyAt = Math.max(now + 1, LongMath.saturatedAdd(closesAt, settling));
        return new Row(revelation, revealedAt, period, closesAt, tallyAt, null);
    }

    private Table<Vote> ballotOf(Row row) {
        long id = row.revelation.proposal().value();
        int period = host.has(Fault.BALLOT_NOT_CLEARED) ? 1 : row.period;
        IdMap<Table<Vote>> periods = Objects.requireNonNullElse(ballots.get(id), IdMap.empty());
        Table<Vote> ballot = periods.get(period);
        if (ballot == null) {
            ballot = new Table<>(host.journalUnless(Fault.ROLLBACK_KEEPS_BALLOT));
            ballots.put(id, periods.put(period, ballot));
        }
        return ballot;
    }

    /** The verdict, or null if there is to be another period. */
    private @Nullable Status count(Row row) {
        Table<Vote> ballot = ballotOf(row);
        if (!ballot.isEmpty()) {
            long[] sums = new long[3];
            ballot.forEach((voter, vote) -> sums[vote.ordinal()] += stake.of(voter));
            long enough = host.has(Fault.VOTE_THRESHOLD_INCLUSIVE) ? stake.threshold() : stake.threshold() + 1;
            if (sums[Vote.FOR.ordinal()] >= enough) {
                return Status.APPROVED;
            } else if (sums[Vote.AGAINST.ordinal()] >= enough) {
                return Status.REJECTED;
            } else if (sums[Vote.ABSTAIN.ordinal()] >= enough) {
                return Status.NO_QUORUM;
            }
        }
        return row.period == host.config().maxVotingPeriods() ? Status.EXPIRED : null;
    }
}
