package dev.chainstep.engine.internal.blocks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.chainstep.engine.internal.blocks.Sightings.Sighting;
import dev.chainstep.engine.internal.run.Thrown;
import dev.chainstep.model.Answer;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.BlockOperation.Announce;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.Hashed;
import dev.chainstep.model.BlockOperation.Hurry;
import dev.chainstep.model.BlockOperation.ReceiveBlock;
import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.BlockOperation.RollForward;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.View;
import dev.chainstep.model.internal.schema.ForwardingModel;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.properties.BlockRules;
import dev.chainstep.properties.NoModel;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Support;
import io.vavr.collection.HashSet;
import io.vavr.collection.List;
import io.vavr.collection.Vector;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model of a follower, made from a model of transactions. A step that no honest chain would send is impossible. */
final class TreeModel<C extends Record, S> extends ForwardingModel<C, S, Tree<S>> {
    private static final String TOO_DEEP = " that is deeper than the window, and deep forks were not asked for";

    private final Model<C, S> ledger;
    private final BlockRules<C, S> rules;
    private final Following following;
    private final boolean deepForks;
    private final boolean windowInSlots;
    private final java.util.List<Class<? extends Operation>> operations;
    private final View<Tree<S>> view;

    TreeModel(Model<C, S> ledger, BlockRules<C, S> rules, Following following, boolean deepForks) {
        super(ledger);
        this.ledger = ledger;
        this.rules = rules;
        this.following = following;
        this.deepForks = deepForks;
        windowInSlots = rules.window() == null
                && Schemas.operationsOf(ledger).values().stream()
                        .anyMatch(schema -> ClockOperation.class.isAssignableFrom(schema.type()));
        Vector<Class<? extends Operation>> sent =
                rolls() ? Vector.of(RollForward.class, RollBackward.class) : Vector.of(ReceiveBlock.class);
        sent = following.announcements() ? sent.append(Announce.class) : sent;
        operations = (following.lagMillis() > 0 ? sent.append(Hurry.class) : sent).asJava();
        View<Tree<S>> branchKeys = View.part(tree -> tree.shown().tip().state(), ledger.view());
        view = rules.history() == null ? branchKeys : View.all(branchKeys, keysOf(rules.history()));
    }

    @Override
    public java.util.List<Class<? extends Operation>> operations() {
        return operations;
    }

    @Override
    public Model<C, S> carried() {
        return ledger;
    }

    @Override
    public java.util.List<Outcome> reasons() {
        return java.util.List.of();
    }

    @Override
    public View<Tree<S>> view() {
        return view;
    }

    @Override
    public Tree<S> initial(C config) {
        S state = ledger instanceof NoModel ? nothingSeen(config) : ledger.initial(config);
        Node<S> genesis = new Node<>(null, null, state, ledger.startTime(config), HashSet.empty());
        BlockRules.History<S, ?> history = rules.history();
        return Tree.of(
                config,
                genesis,
                history == null ? null : remember(history, history.initial(), state, java.util.List.of()));
    }

    /** With no model, Actions read the SUT's latest step. A block is filled before any SUT has seen its branch. */
    @SuppressWarnings("unchecked")
    private S nothingSeen(C config) {
        return (S) new Branch.Writer(config, Support.DEFAULT, 0, new Observation())
                .branch()
                .genesis();
    }

    @Override
    public Answer<Tree<S>> apply(Tree<S> tree, Operation operation) {
        if (!operations.contains(operation.getClass())) {
            return Answer.impossible("the SUT does not say that it takes this");
        } else if (operation instanceof BlockOperation.Delivery delivery) {
            return deliver(tree, delivery);
        } else if (operation instanceof RollBackward back) {
            return rollBackward(tree, back);
        } else if (operation instanceof Announce announce) {
            return announce(tree, announce.transaction());
        }
        return tree.hurried() ? Answer.impossible("the next step is hurried already") : Answer.ok(tree.hurrying());
    }

    private Answer<Tree<S>> deliver(Tree<S> tree, BlockOperation.Delivery step) {
        Block block = step.block();
        Block known = tree.sent(block.id());
        Node<S> node = tree.nodes().get(block.id());
        if (tree.clashesWith(block)) {
            return Answer.impossible("another block has the id " + block.id());
        } else if (rolls() && block.parent() == tree.tip().id()) {
            return node != null
                    ? Answer.ok(at(tree, node))
                    : connect(tree, block)
                            .whenOk(grown ->
                                    at(grown, requireNonNull(grown.nodes().get(block.id()))));
        } else if (rolls() && (node == null || !node.isOnBranchOf(tree.tip()))) {
            return Answer.impossible("block " + block.id() + " does not follow the tip, block "
                    + tree.tip().id());
        } else if (known != null) {
            return !following.repeats()
                    ? Answer.impossible("the SUT does not say that it takes a block twice")
                    : rolls() ? Answer.ok(at(tree, tree.tip())) : choose(tree, tree);
        } else if (step instanceof ReceiveBlock receive && !tree.nodes().contains(block.parent())) {
            return following.earlyBlocks()
                    ? hold(tree, receive)
                    : Answer.impossible("the SUT does not say that it takes a block before its parent");
        }
        Answer<Tree<S>> connected = connect(tree, block);
        return connected instanceof Answer.Exactly<Tree<S>> grown ? choose(tree, grown.nextOr(tree)) : connected;
    }

    private Answer<Tree<S>> hold(Tree<S> tree, ReceiveBlock early) {
        List<Block> path = List.ofAll(early.missing()).append(early.block());
        boolean linked = tree.nodes().contains(path.head().parent())
                && path.zip(path.tail()).forAll(pair -> pair._1.id() == pair._2.parent());
        if (!linked
                || path.exists(block -> tree.clashesWith(block) || tree.nodes().contains(block.id()))) {
            return Answer.impossible("\"missing\" must lead from the tree to block "
                    + early.block().id());
        }
        Answer<Tree<S>> onceAllHaveCome = connect(
                path.tail()
                        .filter(block -> tree.sent(block.id()) == null)
                        .foldLeft(tree, (all, block) -> all.withEarly(new ReceiveBlock(block))),
                path.head());
        return onceAllHaveCome.whenOk(unused -> at(tree.withEarly(early), tree.tip()));
    }

    /** Adds a block whose parent is in the tree, and then the blocks that came early and waited for it. */
    private Answer<Tree<S>> connect(Tree<S> tree, Block block) {
        Node<S> parent = requireNonNull(tree.nodes().get(block.parent()));
        if (block.height() != parent.height() + 1) {
            return Answer.impossible("the height of block " + block.id() + " must be " + (parent.height() + 1));
        } else if (!mayBuildOn(tree, parent)) {
            return Answer.impossible("block " + block.id() + " is on a fork" + TOO_DEEP);
        }
        S state = begin(parent, block.id());
        Sightings<S> seen = tree.seen();
        long time = parent.time();
        HashSet<Operation> onBranch = parent.onBranch();
        for (Operation transaction : block.transactions()) {
            S next = after(state, transaction);
            if (next == null) {
                return Answer.impossible("in block " + block.id() + ", the model does not accept " + transaction);
            } else if (seen.clashesWith(transaction)
                    || (transaction instanceof Hashed && onBranch.contains(transaction))) {
                return Answer.impossible("in block " + block.id() + ", the id of " + transaction + " is taken");
            }
            onBranch = onBranch.add(transaction);
            seen = seen.with(transaction, state, next);
            time = ClockOperation.timeAfter(time, transaction, Outcome.OK);
            state = next;
        }
        Tree<S> grown = tree.withSeen(seen).with(new Node<>(block, parent, state, time, onBranch));
        for (Block child : tree.early().map(ReceiveBlock::block).filter(early -> early.parent() == block.id())) {
            Answer<Tree<S>> answer = connect(grown, child);
            if (!(answer instanceof Answer.Exactly<Tree<S>> connected)) {
                return answer;
            }
            grown = connected.nextOr(grown);
        }
        return Answer.ok(grown);
    }

    /** The tips that a SUT may take. Its rule does not say which of those that joined the tree in one step is first. */
    private Answer<Tree<S>> choose(Tree<S> before, Tree<S> grown) {
        List<Node<S>> arrived = grown.longest().filter(node -> !before.nodes().contains(node.id()));
        List<Node<S>> kept = grown.longest().filter(before.tip()::equals);
        List<Node<S>> tips = switch (following.ties()) {
            case EITHER -> kept.appendAll(grown.longest().remove(before.tip()));
            case FIRST_SEEN -> kept.orElse(arrived);
            case LAST_SEEN -> arrived.orElse(kept);
        };
        List<Answer<Tree<S>>> allowed = tips.map(tip -> Answer.ok(at(grown, tip)));
        return allowed.size() == 1 ? allowed.head() : new Answer.AnyOf<>(ImmutableList.copyOf(allowed));
    }

    private Answer<Tree<S>> rollBackward(Tree<S> tree, RollBackward back) {
        Node<S> target = tree.nodes().get(back.to());
        if (target == null || target.height() != back.height() || !target.isOnBranchOf(tree.tip())) {
            return Answer.impossible("the branch has no block " + back.to() + " at height " + back.height());
        } else if (target.equals(tree.tip()) && !following.repeats()) {
            return Answer.impossible("the SUT does not say that it takes a roll backward to its own tip");
        }
        return isWithinWindow(tree, target)
                ? Answer.ok(at(tree, target))
                : Answer.impossible("it is a fork" + TOO_DEEP);
    }

    /** A peer passes on what is valid on its own branch and mempool: after some block, or some transaction. */
    private Answer<Tree<S>> announce(Tree<S> tree, Operation transaction) {
        if (transaction instanceof ClockOperation || tree.seen().hasHashOf(transaction)) {
            return Answer.impossible("only a transaction that is new is announced");
        }
        for (S state : Iterables.concat(
                Iterables.transform(tree.seen().newestFirst(), Sighting::after),
                Iterables.transform(tree.seen().newestFirst(), Sighting::before),
                Iterables.transform(tree.nodes().values(), Node::state))) {
            S next = after(state, transaction);
            if (next != null) {
                return Answer.ok(at(tree.withSeen(tree.seen().with(transaction, state, next)), tree.tip()));
            }
        }
        return Answer.impossible("on no branch does the model accept " + transaction);
    }

    private Tree<S> at(Tree<S> tree, Node<S> tip) {
        BlockRules.History<S, ?> history = rules.history();
        return tree.at(
                tip,
                history == null
                        ? null
                        : remember(
                                history,
                                tree.history(),
                                tip.state(),
                                tree.seen().offBranch(tip)));
    }

    @SuppressWarnings("unchecked") // A tree holds only what the one history rule gave it.
    private static <S, H> H remember(
            BlockRules.History<S, H> history, @Nullable Object last, S tip, java.util.List<Operation> offBranch) {
        return history.rule().apply((H) last, tip, offBranch);
    }

    @SuppressWarnings("unchecked")
    private static <S, H> View<Tree<S>> keysOf(BlockRules.History<S, H> history) {
        return View.part(tree -> (H) tree.shown().history(), history.keys());
    }

    // What the chain's other parts ask

    Following following() {
        return following;
    }

    boolean rolls() {
        return following.style() == Following.Style.ROLLS;
    }

    BlockOperation delivery(Block block) {
        return rolls() ? new RollForward(block) : new ReceiveBlock(block);
    }

    /** The state in which the first transaction of a new block applies. */
    S begin(Node<S> parent, long id) {
        return begin(parent.state(), id, parent.height() + 1);
    }

    S begin(S parent, long id, long height) {
        return rules.rule().begin(parent, id, height);
    }

    Set<String> transactionNames() {
        return Schemas.operationsOf(ledger).keySet();
    }

    /** Null unless the user's model accepts the transaction, and leaves the SUT no say in it. */
    @Nullable
    S after(S state, Operation transaction) {
        if (ledger instanceof NoModel) {
            return state;
        }
        try {
            return ledger.apply(state, transaction) instanceof Answer.Exactly<S> answer
                            && answer.outcome().isOk()
                    ? answer.nextOr(state)
                    : null;
        } catch (RuntimeException | AssertionError e) {
            if (Thrown.isOverflow(e)) {
                return null;
            }
            throw Thrown.byModel(transaction, e);
        }
    }

    /** The tree after a step, with the first of the tips that a SUT may take; null if the step is impossible. */
    @Nullable
    Tree<S> follow(Tree<S> tree, Operation step) {
        return step instanceof BlockOperation ? outcomes(tree, step).getOrNull() : tree;
    }

    /** Each tree that a step may lead to. */
    List<Tree<S>> outcomes(Tree<S> tree, Operation step) {
        Answer<Tree<S>> answer = apply(tree, step);
        return (answer instanceof Answer.AnyOf<Tree<S>> any ? List.ofAll(any.allowed()) : List.of(answer))
                .flatMap(
                        each -> each instanceof Answer.Exactly<Tree<S>> one ? List.of(one.nextOr(tree)) : List.empty());
    }

    /** Whether a SUT could switch to a child of this block, from whichever tip it is on. */
    boolean mayBuildOn(Tree<S> tree, Node<S> parent) {
        return rolls()
                || tree.longest().forAll(tip -> tip.equals(parent) || isWithinWindow(tree, tip.forkPoint(parent)));
    }

    boolean isWithinWindow(Tree<S> tree, Node<S> forkPoint) {
        OptionalLong window = windowOf(tree);
        long depth = windowInSlots
                ? tree.latest() - forkPoint.time()
                : tree.longest().head().height() - forkPoint.height();
        return window.isEmpty() || depth <= window.getAsLong();
    }

    /** Empty if a fork may be of any depth. */
    OptionalLong windowOf(Tree<S> tree) {
        C config = ledger.configType().cast(tree.config());
        return deepForks
                ? OptionalLong.empty()
                : rules.window() == null
                        ? ledger.stabilityWindow(config)
                        : OptionalLong.of(rules.window().applyAsLong(config));
    }
}
