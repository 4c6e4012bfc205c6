package dev.chainstep.benchmarks.baseline;

import static java.util.Objects.requireNonNull;
import static net.jqwik.api.Combinators.combine;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.primitives.Longs;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.GenesisStake;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation;
import dev.chainstep.model.update.Version;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.model.update.rules.Proposals;
import dev.chainstep.model.update.rules.Protocol;
import dev.chainstep.model.update.rules.UpdateState;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.apache.commons.numbers.fraction.BigFraction;

/** Commits, reveals what is stable, votes mostly for what is open, endorses the candidate, and sometimes errs. */
public final class UpdateTextbook extends Textbook<UpdateConfig, UpdateState> {
    private static final int PARTICIPANTS = 3;

    public UpdateTextbook() {
        action(10, state -> between(1, state.clock().window() + 1).map(UpdateOperation.Tick::new));
        action(1, state -> between(0, state.config().slotsPerEpoch()).map(UpdateOperation.Tick::new));
        action(
                1,
                state -> combine(Arbitraries.of(Role.class), participants(), stakes())
                        .as(UpdateOperation.SetStake::new));
        for (Role role : List.of(Role.SIP, Role.IMPL)) {
            action(
                    role == Role.SIP ? 2 : 4,
                    state -> state.proposals(role).unrevealed().size() < 3,
                    state -> submissions(
                            role,
                            Arbitraries.just(
                                    Math.max(1, state.proposals(role).commits().nextId()))));
            actionOn(
                    10,
                    state -> revealable(state, role),
                    (state, commit) -> revelations(state, role, commit.id(), commit.value()));
            actionOn(
                    30,
                    state -> ids(state.proposals(role).polls(), poll -> poll.isOpen(state.clock())),
                    (state, id) -> votes(role, id));
            action(
                    1,
                    state -> anyId(state, role)
                            .flatMap(id -> Arbitraries.<Operation>oneOf(
                                    submissions(role, Arbitraries.just(id)),
                                    participants().flatMap(author -> revelations(state, role, id, author)),
                                    votes(role, id))));
        }
        action(
                8,
                state -> state.activation().candidate() != null,
                state -> endorsements(mostly(
                        Arbitraries.just(requireNonNull(state.activation().candidate())
                                .protocol()
                                .version()),
                        between(0, 9))));
    }

    @Override
    Arbitrary<UpdateConfig> configs() {
        Arbitrary<IdMap<Long>> distributions = stakes().list()
                .ofMinSize(1)
                .ofMaxSize(PARTICIPANTS)
                .map(amounts -> GenesisStake.inEveryRole(Longs.toArray(amounts)).sip());
        return combine(
                        between(1, 3),
                        between(1, 8),
                        between(0, 20),
                        Arbitraries.integers().between(1, 3),
                        between(0, 49),
                        combine(distributions, distributions, distributions).as(GenesisStake::new))
                .as((window, slack, start, periods, percent, stake) -> new UpdateConfig(
                        window, 2 * window + slack, start, periods, BigFraction.of(percent, 100), stake));
    }

    private static List<IdMap.Entry<Participant>> revealable(UpdateState state, Role role) {
        Proposals proposals = state.proposals(role);
        return role == Role.IMPL && state.sips().approved().isEmpty()
                ? List.of()
                : Streams.stream(proposals.unrevealed())
                        .filter(commit ->
                                proposals.commit(commit.id(), commit.value().value()) == Status.STABLY_SUBMITTED)
                        .toList();
    }

    private static Arbitrary<Operation> submissions(Role role, Arbitrary<Long> ids) {
        return combine(ids, participants(), mostlyTrue())
                .as((id, author, signed) -> UpdateOperation.Submit.of(role, id, author, signed));
    }

    private static Arbitrary<Operation> revelations(UpdateState state, Role role, long id, Participant author) {
        Arbitrary<VotingPeriod> periods = mostly(
                between(1, 6).map(VotingPeriod::of),
                Arbitraries.bigIntegers()
                        .between(BigInteger.ZERO, BigInteger.TWO.pow(Long.SIZE).subtract(BigInteger.ONE))
                        .map(VotingPeriod::new));
        if (role == Role.SIP) {
            return periods.map(period -> new UpdateOperation.RevealSip(new SipId(id), author, period));
        }
        List<Long> approved = ids(state.sips().approved(), any -> true);
        Arbitrary<Long> anySip = anyId(state, Role.SIP);
        return combine(approved.isEmpty() ? anySip : mostly(Arbitraries.of(approved), anySip), periods, kinds(state))
                .as((sip, period, kind) ->
                        new UpdateOperation.RevealImpl(new ImplId(id), author, new SipId(sip), period, kind));
    }

    private static Arbitrary<Kind> kinds(UpdateState state) {
        List<Protocol> known = Lists.newArrayList(state.activation().queue().values());
        if (state.activation().candidate() != null) {
            known.add(state.activation().candidate().protocol());
        }
        Collections.addAll(
                known, state.activation().current(), state.activation().current());
        Arbitrary<Long> anyImpl = anyId(state, Role.IMPL);
        Arbitrary<Kind> protocols = mostly(
                combine(Arbitraries.of(known), between(1, 4))
                        .as((old, rise) -> Kind.Protocol.of(old.version() + rise, old.id(), old.version())),
                combine(between(0, 9), anyImpl, between(0, 9)).as(Kind.Protocol::of));
        return mostly(
                protocols,
                Arbitraries.oneOf(
                        anyImpl.map(ImplId::new).list().ofMaxSize(3).map(Kind.Cancellation::new),
                        Arbitraries.just(new Kind.Application())));
    }

    private static Arbitrary<Operation> votes(Role role, long id) {
        return combine(participants(), mostly(Arbitraries.just(Vote.FOR), Arbitraries.of(Vote.class)), mostlyTrue())
                .as((voter, vote, signed) -> UpdateOperation.CastVote.of(role, id, voter, vote, signed));
    }

    private static Arbitrary<Operation> endorsements(Arbitrary<Long> versions) {
        return combine(participants(), versions.map(Version::new)).as(UpdateOperation.Endorse::new);
    }

    private static Arbitrary<Long> anyId(UpdateState state, Role role) {
        return between(1, state.proposals(role).commits().nextId() + 1);
    }

    private static Arbitrary<Participant> participants() {
        return between(1, PARTICIPANTS).map(Participant::new);
    }

    private static Arbitrary<Long> stakes() {
        return mostly(between(0, 20), between(0, 1L << 60));
    }
}
