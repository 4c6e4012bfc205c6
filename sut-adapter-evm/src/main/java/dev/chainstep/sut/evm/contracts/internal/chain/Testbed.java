package dev.chainstep.sut.evm.contracts.internal.chain;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Bytes;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Footprint;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import dev.chainstep.sut.evm.internal.backend.ConfirmedEvm;
import dev.chainstep.sut.evm.internal.backend.EmbeddedEvm;
import dev.chainstep.sut.evm.internal.backend.Evm;
import dev.chainstep.sut.evm.internal.backend.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One chain with a project's contracts on it. */
public final class Testbed {
    public static final long FIRST_SECOND = 1_750_000_000;
    public static final long FIRST_BLOCK = 20_000_000;

    /** Many contracts rightly hold a time in 32 bits. */
    public static final long LAST_SECOND = (1L << 32) - 1;

    /** The most that a transaction may use on Ethereum. */
    public static final long GAS = 1 << 24;

    private static final Word LINKER = Word.of(0x50000);
    private static final byte[] FALSE = new byte[Word.BYTES];

    /** A state of the chain, to which it can return. */
    public record Position(Mark mark, Roster roster) {}

    private final Project project;
    private final Tally tally;
    private final Watch watch;
    private final boolean confirms;
    private final EmbeddedEvm evm = new EmbeddedEvm(Origin.EMPTY);
    private final State state = evm.state();
    private final Map<String, byte[]> libraries = new HashMap<>();
    private final byte[] creationCode;
    private final Position genesis;
    private Roster roster = Roster.SENDERS;
    private @Nullable Deployment deployed;
    private Position afterDeployment;

    /** One that {@code confirms} also runs each call on the node that the user has named for that, if any. */
    public Testbed(Project project, Tally tally, Watch watch, boolean confirms) {
        this.confirms = confirms && ConfirmedEvm.isAsked();
        this.project = project;
        this.tally = tally;
        this.watch = watch;
        state.set(BlockField.TIMESTAMP, Word.of(FIRST_SECOND));
        state.set(BlockField.NUMBER, Word.of(FIRST_BLOCK));
        state.set(BlockField.BASE_FEE, Word.ZERO);
        state.set(BlockField.GAS_LIMIT, Word.of(2 * GAS));
        // Solidity calls only an address that has code, and we want to see the call.
        state.setCode(Watch.CHEATCODES, Code.of(new byte[1]));
        Senders.create(state);
        creationCode = link(project.main());
        genesis = afterDeployment = position();
    }

    private byte[] link(Artifact user) {
        return user.creation().linked(placeholder -> {
            byte[] address = libraries.get(placeholder);
            if (address == null) {
                byte[] code = link(project.build().library(placeholder, user));
                address = run(Request.setUp(LINKER, null, Word.ZERO, code))
                        .receipt()
                        .target()
                        .toAddressBytes();
                libraries.put(placeholder, address);
            }
            return address;
        });
    }

    public Project project() {
        return project;
    }

    public Roster roster() {
        return roster;
    }

    public Position position() {
        return new Position(state.mark(), roster);
    }

    public void moveTo(Position position) {
        state.restore(position.mark());
        roster = position.roster();
    }

    public long timestamp() {
        return state.get(BlockField.TIMESTAMP).clamped();
    }

    public long block() {
        return state.get(BlockField.NUMBER).clamped();
    }

    /**
     * Starts anew, with the main contract deployed and set up.
     *
     * @throws DeclinedException if that reverts
     */
    public void start(Deployment deployment) {
        if (!deployment.equals(deployed)) {
            moveTo(genesis);
            Word deployer = Senders.addressOf(Senders.DEPLOYER);
            byte[] code = Bytes.concat(creationCode, constructorArguments(deployment));
            // Both are named together, since one may create the logic and the other its proxy.
            List<Message> creations = new ArrayList<>();
            Word main =
                    prepare("constructor", Request.setUp(deployer, null, Word.of(deployment.value()), code), creations);
            project.setUp()
                    .ifPresent(setUp ->
                            prepare("setUp()", Request.setUp(deployer, main, Word.ZERO, setUp.selector()), creations));
            enrol(creations);
            deployed = deployment;
            afterDeployment = position();
        }
        moveTo(afterDeployment);
    }

    public byte[] constructorArguments(Deployment deployment) {
        try {
            return project.main().abi().constructor().encode(deployment.arguments(), Roster.SENDERS);
        } catch (Roster.Absent e) {
            throw new DeclinedException(e.getMessage() + " before the constructor runs");
        }
    }

    @CanIgnoreReturnValue
    private Word prepare(String what, Request request, List<Message> creations) {
        Effect effect = run(request);
        if (!effect.ok()) {
            throw new DeclinedException(
                    project.main().name() + "'s " + what + " " + wording().failure(effect));
        }
        creations.addAll(watch.creations);
        return effect.receipt().target();
    }

    /**
     * What is broken before the first step.
     *
     * @throws DeclinedException if an invariant reverts other than by an assert, which is a mistake of set-up
     */
    public List<Violation> brokenAtStart() {
        List<Violation> broken = brokenInvariants();
        for (Violation each : broken) {
            if (!each.effect().ok() && each.effect().failedAssert() == null) {
                throw new DeclinedException(each.property() + " " + wording().failure(each.effect())
                        + " before the first call, which is a mistake of set-up");
            }
        }
        return broken;
    }

    /** Lets a {@link Wait} or a {@link Mine} pass. False, and nothing changes, if it ends after {@link #LAST_SECOND}. */
    public boolean pass(Operation tick) {
        return tick instanceof Mine mine ? pass(mine.seconds(), mine.blocks()) : pass(((Wait) tick).seconds(), 1);
    }

    private boolean pass(long seconds, long blocks) {
        if (seconds > LAST_SECOND - timestamp()) {
            return false;
        }
        state.set(BlockField.TIMESTAMP, Word.of(timestamp() + seconds));
        state.set(BlockField.NUMBER, Word.of(block() + blocks));
        return true;
    }

    /** @throws Roster.Absent if it names a contract that is not there; nothing changes then */
    public Effect send(Invocation call) {
        Request request = request(call);
        Invocation callback = call.callback();
        Mark before = state.mark();
        if (call.isRefused()) {
            Senders.armRefusal(state);
        } else if (callback != null) {
            Senders.armCallback(state, roster.wordOf(callback.to()), Word.of(callback.value()), callback.data(roster));
        }
        Effect effect = run(request);
        if (!effect.ok()) {
            state.restore(before);
        } else {
            if (callback != null || call.isRefused()) {
                Senders.disarm(state);
            }
            enrol(watch.creations);
        }
        tally.add(call.endpoint(), effect);
        return effect;
    }

    /** Runs a call, and takes it back. */
    public Effect ask(Invocation call) {
        Mark before = state.mark();
        Effect effect = run(request(call));
        state.restore(before);
        return effect;
    }

    /** Does some work, takes it back, and tells what it read. */
    Footprint footprintOf(Runnable work) {
        return state.footprintOf(work);
    }

    public Wording wording() {
        return new Wording(project, roster);
    }

    private Request request(Invocation call) {
        return Request.of(
                roster.wordOf(call.from()), roster.wordOf(call.to()), Word.of(call.value()), call.data(roster), GAS);
    }

    /** What a call broke itself. */
    public static @Nullable Violation violationIn(Invocation call, Effect effect) {
        boolean denies = call.endpoint().isProperty()
                && effect.ok()
                && returnsBool(call)
                && Arrays.equals(effect.receipt().output(), FALSE);
        boolean reverts = call.endpoint().isInvariant() && !effect.ok() && !effect.ranOutOfGas();
        return denies || reverts || effect.failedAssert() != null ? new Violation(call, effect) : null;
    }

    private static boolean returnsBool(Invocation call) {
        return call.endpoint().member().outputs().toString().equals("(bool)");
    }

    /** The invariants that do not hold now. */
    public List<Violation> brokenInvariants() {
        List<Violation> broken = new ArrayList<>(0);
        for (Instance instance : roster.instances()) {
            for (Endpoint invariant : project.invariantsOf(instance.contract())) {
                Invocation call = invariant.call(Senders.ALICE, List.of()).on(instance.number());
                Effect effect = ask(call);
                tally.add(invariant, effect);
                Violation violation = violationIn(call, effect);
                if (violation != null) {
                    broken.add(violation);
                }
            }
        }
        return broken;
    }

    private Effect run(Request request) {
        Mark before = state.mark();
        watch.clear();
        evm.setTracer(watch);
        Receipt receipt = confirms && request.limitsCode() ? confirmed(request) : evm.send(request);
        Message cheat = watch.cheat;
        if (cheat != null) {
            throw new NoVerdictException(wording().cheat(cheat, request.data()));
        }
        Stop stop = watch.stop;
        if (stop != null
                && stop.exit().status() == Status.INVALID_OPCODE
                && stop.place().filter(place -> place.file().hasText()).isEmpty()) {
            tally.note("an invalid opcode counted as a rejection, since no source tells whether it is an assert");
        }
        return new Effect(receipt, stop, watch.failedAssert, watch.calledMallory, state.mark() != before);
    }

    /** The node is given the whole state each time, since this chain jumps about and arms mallory behind its back. */
    private Receipt confirmed(Request request) {
        try (Evm both = ConfirmedEvm.ifAsked(evm)) {
            tally.note("the node of --confirm-on ran every call but those of set-up");
            return both.send(request);
        }
    }

    /** Names the contracts that the last transaction created or upgraded. */
    private void enrol(List<Message> creations) {
        if (!creations.isEmpty() || Iterables.any(watch.addressesStored, word -> roster.known(word) != null)) {
            roster = new Registrar(project, tally, evm).enrol(roster, creations, watch.addressesStored);
        }
    }
}
