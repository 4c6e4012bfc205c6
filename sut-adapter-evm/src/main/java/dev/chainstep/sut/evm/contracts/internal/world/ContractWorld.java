package dev.chainstep.sut.evm.contracts.internal.world;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.world.Stage;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Effect;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Mine;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import dev.chainstep.sut.evm.contracts.internal.chain.Stop;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Violation;
import dev.chainstep.sut.evm.contracts.internal.chain.Wait;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Contracts on the embedded EVM, for the explorer. Its first actions are the clock, the agenda and the views. */
public final class ContractWorld implements Stage<Deployment, Situation> {
    private static final int TICK = 0;
    private static final int KEEP_DATE = 1;
    private static final int VIEW = 2;
    private static final int FIRST_TRANSACTION = 3;

    // What mallory does when she is called: after nothing, these.
    private static final int REFUSAL = 1;
    private static final int FIRST_CALLBACK = 2;

    private static final long GAS_OF_A_STEP = 200_000;
    private static final long GAS_OF_A_RUNAWAY = 3_000_000;
    private static final BigInteger LONGEST_WAIT = ONE.shiftLeft(30);
    private static final List<BigInteger> USUAL_WAITS = LongStream.of(60, 3_600, 86_400, 604_800, 2_592_000, 31_536_000)
            .mapToObj(BigInteger::valueOf)
            .toList();
    private static final Domain TIME =
            Domain.of("time", "time", Kind.TIME, ONE, LONGEST_WAIT).favouring(USUAL_WAITS);
    private static final Domain UNIT = Domain.options("unit", 2);

    private final Deployer deployer;
    private final UnaryOperator<Deployment> pins;
    private final Constants constants;
    private final Calls calls;
    private final List<Endpoint> views;
    private final Domain anyView;
    private final Probe probe;
    private final Testbed testbed;
    private final @Nullable Rival rival;
    private final Dataflow flow;
    private final boolean mayCallBack;
    private final Domain noCallback;

    // For each endpoint.
    private final Domain[] callbacks;
    private final long[] runawayGas;

    private long allGas;
    private @Nullable Effect lastAccepted;
    private int lastTheme;

    public ContractWorld(Scope scope, Tally tally, Deployer deployer, UnaryOperator<Deployment> pins) {
        this.deployer = deployer;
        Project project = scope.project();
        this.pins = pins;
        calls = deployer.calls.another();
        constants = calls.constants;
        views = scope.endpoints().stream()
                .filter(each -> each.member().isView())
                .toList();
        anyView = Domain.options("view", views.size());
        probe = new Probe(project, tally, 0);
        testbed = new Testbed(project, tally, probe, false);
        rival = scope.reference() == null ? null : new Rival(scope.reference(), scope, testbed);
        mayCallBack = scope.senders().contains(Senders.MALLORY) && constants.uses(Opcode.CALL);
        int count = FIRST_CALLBACK + calls.transactions.size();
        noCallback = Domain.of("callback", "callback", Kind.TOKEN, ZERO, BigInteger.valueOf(count - 1L))
                .favouring(List.of(ZERO));
        callbacks = new Domain[project.endpoints().size()];
        Arrays.fill(callbacks, noCallback);
        flow = new Dataflow(project);
        runawayGas = new long[callbacks.length];
    }

    @Override
    public int actions() {
        return FIRST_TRANSACTION + calls.transactions.size();
    }

    @Override
    public int weight(int action) {
        int functions = calls.transactions.size();
        return switch (action) {
            case TICK -> 4 + functions / 3;
            case KEEP_DATE -> 8 + functions;
            // A view never moves, and so gets many candidates each time.
            case VIEW -> (1 + functions / 12) * (rival == null ? 1 : 4);
            default -> 8;
        };
    }

    @Override
    public int clock() {
        return constants.uses(Opcode.TIMESTAMP) || constants.uses(Opcode.NUMBER) ? TICK : -1;
    }

    @Override
    public boolean isEnabled(Situation at, int action) {
        return !at.failed
                && switch (action) {
                    case TICK -> clock() == TICK;
                    case KEEP_DATE -> !at.seconds.isEmpty() || !at.blocks.isEmpty();
                    case VIEW -> !views.isEmpty();
                    default -> {
                        Endpoint endpoint = calls.transactions.get(action - FIRST_TRANSACTION);
                        yield isWorthCalling(endpoint, at) && flow.isDue(endpoint, at);
                    }
                };
    }

    /** One call that runs out of gas costs as much as a thousand others, so such calls get only a share of all gas. */
    private boolean isWorthCalling(Endpoint endpoint, Situation at) {
        return isThere(endpoint, at) && runawayGas[endpoint.index()] <= 2 * Testbed.GAS + allGas / 20;
    }

    private static boolean isThere(Endpoint endpoint, Situation at) {
        return !at.position.roster().of(endpoint.contract()).isEmpty();
    }

    @Override
    public @Nullable Situation start(Choices choices, Signals signals) {
        Deployment deployment = pins.apply(deployer.draw(choices));
        mute();
        try {
            testbed.start(deployment);
            List<Violation> unused = testbed.brokenAtStart();
            if (rival != null) {
                rival.testbed.start(deployment);
            }
        } catch (DeclinedException e) {
            return null;
        }
        signalTime(signals);
        return new Situation(deployment, testbed, reference());
    }

    @Override
    public @Nullable Step<Situation> attempt(Situation at, int action, Choices choices, Signals signals) {
        if (at.failed) {
            return null;
        }
        lastAccepted = null;
        testbed.moveTo(at.position);
        probe.signalTo(signals, at.seconds, at.blocks);
        if (rival != null) {
            rival.testbed.moveTo(requireNonNull(at.inReference));
            rival.probe.signalTo(signals, at.seconds, at.blocks);
        }
        if (action < VIEW) {
            return pass(at, action == TICK ? tick(choices) : keepDate(at, choices), signals);
        }
        Endpoint endpoint = action == VIEW
                ? views.get(choices.draw(anyView).intValue())
                : calls.transactions.get(action - FIRST_TRANSACTION);
        boolean possible = action == VIEW ? isWorthCalling(endpoint, at) : isThere(endpoint, at);
        return possible ? send(at, draw(endpoint, at, choices), signals) : null;
    }

    private Operation tick(Choices choices) {
        boolean inBlocks = constants.uses(Opcode.NUMBER)
                && (!constants.uses(Opcode.TIMESTAMP) || choices.draw(UNIT).signum() > 0);
        return tick(inBlocks, choices.draw(TIME));
    }

    private static Operation tick(boolean inBlocks, BigInteger length) {
        return inBlocks ? new Mine(length.longValue()) : new Wait(length.longValue());
    }

    private static Operation keepDate(Situation at, Choices choices) {
        Domain unit = at.seconds.isEmpty() == at.blocks.isEmpty()
                ? UNIT
                : UNIT.favouring(List.of(at.seconds.isEmpty() ? ONE : ZERO));
        boolean inBlocks = choices.draw(unit).signum() > 0;
        List<BigInteger> waits = (inBlocks ? at.blocks : at.seconds).waits();
        return tick(
                inBlocks,
                choices.draw(Domain.of("time", "date", Kind.TOKEN, ONE, LONGEST_WAIT)
                        .favouring(waits.isEmpty() ? List.of(ONE) : waits)));
    }

    private @Nullable Step<Situation> pass(Situation at, Operation tick, Signals signals) {
        if (!testbed.pass(tick) || (rival != null && !rival.testbed.pass(tick))) {
            return null;
        }
        boolean failed = checkState(signals);
        return new Step<>(new Situation(at, tick, testbed, reference(), failed), tick instanceof Mine ? 1 : 2, !failed);
    }

    private Invocation draw(Endpoint endpoint, Situation at, Choices choices) {
        Drawing drawing = new Drawing(calls, choices, at.cast, at.memory);
        Invocation call = drawing.call(endpoint);
        lastTheme = drawing.theme();
        int chosen = mayCallBack && !endpoint.member().isView()
                ? choices.draw(callbacks[endpoint.index()]).intValue()
                : 0;
        if (chosen < FIRST_CALLBACK) {
            return call.refused(chosen == REFUSAL);
        }
        Endpoint back = calls.transactions.get(chosen - FIRST_CALLBACK);
        return isThere(back, at) ? call.withCallback(drawing.callback(back, call)) : call;
    }

    /** For a function that has been seen to call mallory: often none, and often the function itself. */
    private Domain likelyCallbacksIn(Endpoint endpoint) {
        int count = FIRST_CALLBACK + calls.transactions.size();
        List<BigInteger> likely = new ArrayList<>(Collections.nCopies(count / 2, ZERO));
        likely.addAll(Collections.nCopies(
                1 + count / 3, BigInteger.valueOf(FIRST_CALLBACK + calls.transactions.indexOf(endpoint))));
        LongStream.range(0, count).mapToObj(BigInteger::valueOf).forEach(likely::add);
        return noCallback.favouring(likely);
    }

    private Step<Situation> send(Situation at, Invocation call, Signals signals) {
        Effect effect = testbed.send(call);
        Endpoint endpoint = call.endpoint();
        long gas = effect.receipt().gasUsed();
        allGas += gas;
        runawayGas[endpoint.index()] += gas > GAS_OF_A_RUNAWAY ? gas : 0;
        signals.cost((int) (gas / GAS_OF_A_STEP));
        flow.learn(endpoint, effect.changedState(), probe);
        if (effect.calledMallory() && callbacks[endpoint.index()] == noCallback) {
            callbacks[endpoint.index()] = likelyCallbacksIn(endpoint);
        }
        lastAccepted = effect.ok() ? effect : null;
        if (effect.ok()) {
            calls.noteAccepted(endpoint);
        }

        if (lastTheme != 0 && effect.changedState()) {
            signals.feature(Signals.Rank.EVENT, Signals.mix(lastTheme, -1));
        }

        Violation violation = Testbed.violationIn(call, effect);
        boolean differs = rival != null && !rival.agrees(call, effect);
        if (violation != null || differs) {
            fail(violation != null ? violation.property() : "differs: " + endpoint, signals);
        }
        boolean failed = violation != null || differs || (effect.changedState() && checkState(signals));
        Invocation sent =
                effect.calledMallory() ? call : call.withCallback(null).refused(false);
        Situation next = new Situation(at, sent, testbed, reference(), failed);
        boolean moved = !failed && effect.changedState();
        return new Step<>(next, Signals.mix(endpoint.index(), kindOf(effect)), moved);
    }

    /** A revert is told by its error and not by its message, which may hold any value. Its branches tell the rest. */
    private static long kindOf(Effect effect) {
        Stop stop = effect.stop();
        byte[] output = effect.receipt().output();
        return effect.receipt().status().ordinal()
                + 16L
                        * (stop == null
                                ? 0
                                : stop.isPanic() ? Arrays.hashCode(output) : Arrays.hashCode(Arrays.copyOf(output, 4)));
    }

    /** Whether an invariant is broken, or a view differs. */
    private boolean checkState(Signals signals) {
        List<Violation> broken = testbed.brokenInvariants();
        if (!broken.isEmpty()) {
            fail(broken.get(0).property(), signals);
            return true;
        }
        mute();
        String view = rival == null ? null : rival.differingView();
        if (view != null) {
            fail("differs: " + view, signals);
        }
        return view != null;
    }

    private static void fail(String property, Signals signals) {
        signals.stateFeature(Signals.Rank.FAILURE, Signals.mix(property.hashCode(), 0));
    }

    @Override
    public void describe(Situation before, Situation after, Signals signals) {
        if (!(after.operation instanceof Invocation call)) {
            signalTime(signals);
        } else if (lastAccepted != null) {
            Memory memory = new Harvest(testbed.wording(), signals, before.memory, lastTheme)
                    .of(call.endpoint().member(), lastAccepted, probe);
            after.memory = calls.copies.gives(call.endpoint()) ? memory.with(new Memory.Call(call, lastTheme)) : memory;
        }
    }

    @Override
    public Deployment configOf(Situation first) {
        return first.deployment;
    }

    @Override
    public List<Operation> operationsOf(Situation state) {
        return state.operation == null ? List.of() : List.of(state.operation);
    }

    private void signalTime(Signals signals) {
        if (constants.uses(Opcode.TIMESTAMP)) {
            signals.value(Kind.AMOUNT, "deadline", BigInteger.valueOf(testbed.timestamp()));
        }
        if (constants.uses(Opcode.NUMBER)) {
            signals.value(Kind.AMOUNT, "blocknumber", BigInteger.valueOf(testbed.block()));
        }
    }

    private void mute() {
        probe.mute();
        if (rival != null) {
            rival.probe.mute();
        }
    }

    private @Nullable Testbed reference() {
        return rival == null ? null : rival.testbed;
    }
}
