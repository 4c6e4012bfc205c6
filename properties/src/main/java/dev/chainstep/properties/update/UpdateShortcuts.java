package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.OnProposal;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.Submit;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.Version;
import dev.chainstep.properties.Shortcuts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The ways in which a failing trace of this system is often longer than it need be. */
final class UpdateShortcuts implements Shortcuts<UpdateConfig> {
    @Override
    public List<Supplier<Rewrite<UpdateConfig>>> rewritesOf(Trace<UpdateConfig> failing) {
        UpdateConfig config = failing.config();
        List<Supplier<Rewrite<UpdateConfig>>> rewrites = new ArrayList<>();
        if (failing.operations().stream().anyMatch(SubmitImpl.class::isInstance)) {
            rewrites.add(() -> implementationsAsSips(config));
        }
        for (Operation operation : failing.operations()) {
            if (operation instanceof RevealImpl impl
                    && impl.kind() instanceof Kind.Protocol terms
                    && isBuiltOn(impl.impl(), failing)) {
                rewrites.add(
                        () -> new Rewrite<>(config, each -> asIfItWereGenesis(impl.impl(), terms.version(), each)));
            } else if (operation instanceof SetStake change) {
                rewrites.add(() -> stakeFromGenesis(config, change));
            }
        }
        return rewrites;
    }

    /** Voting is the same for both, and a SIP needs no other SIP to be approved first. */
    private static Rewrite<UpdateConfig> implementationsAsSips(UpdateConfig config) {
        return new Rewrite<>(
                config.withStake(Role.SIP, config.stake().impl()),
                UpdateShortcuts::asSip,
                Map.of(
                        UpdateKeys.IMPL.toString(),
                        UpdateKeys.SIP.toString(),
                        UpdateKeys.IMPL_COMMIT.toString(),
                        UpdateKeys.SIP_COMMIT.toString()));
    }

    private static List<Operation> asSip(Operation operation) {
        if (operation instanceof SubmitImpl submit) {
            return List.of(Submit.of(Role.SIP, submit.impl().value(), submit.author(), submit.signed()));
        } else if (operation instanceof RevealImpl reveal) {
            return List.of(new RevealSip(new SipId(reveal.impl().value()), reveal.author(), reveal.votingPeriod()));
        } else if (operation instanceof VoteImpl vote) {
            return List.of(CastVote.of(Role.SIP, vote.impl().value(), vote.voter(), vote.vote(), vote.signed()));
        } else if (operation instanceof SetStake change && change.role() == Role.IMPL) {
            return List.of(new SetStake(Role.SIP, change.who(), change.stake()));
        }
        return operation instanceof Tick ? List.of(operation) : List.of();
    }

    private static boolean isBuiltOn(ImplId base, Trace<UpdateConfig> trace) {
        return trace.operations().stream()
                .anyMatch(operation -> operation instanceof RevealImpl impl
                        && impl.kind() instanceof Kind.Protocol protocol
                        && protocol.supersedes().equals(base));
    }

    /** Drops a protocol that later ones build on, and lets them build on the genesis protocol. */
    private static List<Operation> asIfItWereGenesis(ImplId base, Version baseVersion, Operation operation) {
        UnaryOperator<Version> lowered = version -> new Version(Math.max(0, version.value() - baseVersion.value()));
        if (operation instanceof OnProposal on && on.proposal().equals(base)) {
            return List.of();
        } else if (operation instanceof Endorse endorse) {
            Version version = lowered.apply(endorse.version());
            return version.value() == 0 ? List.of() : List.of(new Endorse(endorse.endorser(), version));
        } else if (operation instanceof RevealImpl impl && impl.kind() instanceof Kind.Protocol protocol) {
            Kind rebased = new Kind.Protocol(
                    lowered.apply(protocol.version()),
                    protocol.supersedes().equals(base) ? new ImplId(0) : protocol.supersedes(),
                    lowered.apply(protocol.supersedesVersion()));
            return List.of(new RevealImpl(impl.impl(), impl.author(), impl.sip(), impl.votingPeriod(), rebased));
        }
        return List.of(operation);
    }

    private static Rewrite<UpdateConfig> stakeFromGenesis(UpdateConfig config, SetStake change) {
        return new Rewrite<>(
                config.withStake(change.role(), config.stake().of(change.role()).put(change.who(), change.stake())),
                operation -> operation.equals(change) ? List.of() : List.of(operation));
    }
}
