package dev.chainstep.model.update;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Amount;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Default;
import dev.chainstep.model.Id;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Transaction;

/** Everything that can be asked of the update system. */
public sealed interface UpdateOperation extends Operation {
    /** A step in the life of a SIP or of an implementation. */
    sealed interface OnProposal extends UpdateOperation, Transaction {
        /** {@link Role#SIP} or {@link Role#IMPL}. */
        Role role();

        Id proposal();
    }

    /** Commits an author to an id. */
    sealed interface Submit extends OnProposal {
        static Submit of(Role role, long id, Participant author, boolean signed) {
            return role == Role.SIP
                    ? new SubmitSip(new SipId(id), author, signed)
                    : new SubmitImpl(new ImplId(id), author, signed);
        }

        Participant author();

        boolean signed();
    }

    /** Reveals what was committed, which starts the vote. */
    sealed interface Reveal extends OnProposal {
        Participant author();

        VotingPeriod votingPeriod();
    }

    /** Casts a vote, or replaces the voter's earlier one. */
    sealed interface CastVote extends OnProposal {
        static CastVote of(Role role, long id, Participant voter, Vote vote, boolean signed) {
            return role == Role.SIP
                    ? new VoteSip(new SipId(id), voter, vote, signed)
                    : new VoteImpl(new ImplId(id), voter, vote, signed);
        }

        Participant voter();

        Vote vote();

        boolean signed();
    }

    record Tick(long slots) implements UpdateOperation, ClockOperation {
        public Tick {
            checkArgument(slots >= 0 && slots <= UpdateConfig.LAST_SLOT, "slots must be from 0 to 2^62, not %s", slots);
        }

        @Override
        public long elapsed() {
            return slots;
        }

        @Override
        public Tick withElapsed(long length) {
            return new Tick(length);
        }
    }

    /** Stake moves outside the update system, so this is no transaction of it. */
    record SetStake(Role role, Participant who, @Amount long stake) implements UpdateOperation {
        public SetStake {
            checkArgument(stake >= 0, "stake must be 0 or more, not %s", stake);
        }
    }

    record SubmitSip(
            SipId sip, Participant author, @Default("true") boolean signed) implements Submit {
        public SubmitSip(SipId sip, Participant author) {
            this(sip, author, true);
        }

        @Override
        public Role role() {
            return Role.SIP;
        }

        @Override
        public Id proposal() {
            return sip;
        }
    }

    record RevealSip(SipId sip, Participant author, VotingPeriod votingPeriod) implements Reveal {
        @Override
        public Role role() {
            return Role.SIP;
        }

        @Override
        public Id proposal() {
            return sip;
        }
    }

    record VoteSip(
            SipId sip,
            Participant voter,
            Vote vote,
            @Default("true") boolean signed) implements CastVote {
        public VoteSip(SipId sip, Participant voter, Vote vote) {
            this(sip, voter, vote, true);
        }

        @Override
        public Role role() {
            return Role.SIP;
        }

        @Override
        public Id proposal() {
            return sip;
        }
    }

    record SubmitImpl(
            ImplId impl,
            Participant author,
            @Default("true") boolean signed) implements Submit {
        public SubmitImpl {
            checkProposable(impl);
        }

        public SubmitImpl(ImplId impl, Participant author) {
            this(impl, author, true);
        }

        @Override
        public Role role() {
            return Role.IMPL;
        }

        @Override
        public Id proposal() {
            return impl;
        }
    }

    record RevealImpl(ImplId impl, Participant author, SipId sip, VotingPeriod votingPeriod, Kind kind)
            implements Reveal {
        public RevealImpl {
            checkProposable(impl);
        }

        @Override
        public Role role() {
            return Role.IMPL;
        }

        @Override
        public Id proposal() {
            return impl;
        }
    }

    record VoteImpl(
            ImplId impl,
            Participant voter,
            Vote vote,
            @Default("true") boolean signed) implements CastVote {
        public VoteImpl {
            checkProposable(impl);
        }

        public VoteImpl(ImplId impl, Participant voter, Vote vote) {
            this(impl, voter, vote, true);
        }

        @Override
        public Role role() {
            return Role.IMPL;
        }

        @Override
        public Id proposal() {
            return impl;
        }
    }

    record Endorse(Participant endorser, Version version) implements UpdateOperation, Transaction {}

    private static void checkProposable(ImplId impl) {
        checkArgument(impl.value() >= 1, "impl must be 1 or more: 0 is the genesis protocol");
    }
}
