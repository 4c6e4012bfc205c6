package dev.chainstep.engine.internal.blocks;

import dev.chainstep.engine.internal.blocks.Names.Claim;
import dev.chainstep.model.BlockOperation.Announce;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.ReceiveBlock;
import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.BlockOperation.RollForward;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A follower of {@link Names} in any style. If it lags, it writes one step each time that it has been observed, and all within its lag. */
final class NameFollower implements Sut<Names.Config> {
    enum Bug {
        NONE,
        TAKES_THE_LAST_AT_A_TIE,
        KEEPS_ORPHANED_OWNERS,
        NEVER_SWITCHES_BACK,
        DROPS_EARLY_BLOCKS,
        FORGETS_SIDE_BLOCKS_ON_RESTART,
        FORGETS_ORPHANED_CLAIMS,
        PRUNES_AT_THE_EDGE,
        APPLIES_REPEATS,
        ROLLBACK_JUMPS_THE_QUEUE,
        STALLS_ON_ROLLBACK
    }

    private final Following following;
    private final Bug bug;
    private final Map<Long, Block> blocks = new HashMap<>();
    private final List<Block> early = new ArrayList<>();
    private final List<Block> branch = new ArrayList<>();
    private final Set<Long> undone = new HashSet<>();
    private final Map<Integer, Long> owners = new HashMap<>();
    private final Set<Claim> seen = new HashSet<>();
    private final Deque<Operation> queue = new ArrayDeque<>();
    private int window;
    private int highest;
    private long written;
    private long lastBlock;
    private long toldAt;

    NameFollower(Following following, Bug bug) {
        this.following = following;
        this.bug = bug;
    }

    @Override
    public void start(Names.Config config) {
        List.of(blocks.keySet(), early, branch, undone, owners.keySet(), seen, queue)
                .forEach(each -> each.clear());
        window = config.window();
        highest = 0;
        written = 0;
        lastBlock = 0;
    }

    @Override
    public Reply perform(Operation step) {
        toldAt = System.nanoTime();
        if (step instanceof ChainOperation.Restart) {
            blocks.values().removeIf(block -> bug == Bug.FORGETS_SIDE_BLOCKS_ON_RESTART && !branch.contains(block));
        } else if (following.lagMillis() == 0) {
            write(step);
        } else if (step instanceof RollBackward && bug == Bug.ROLLBACK_JUMPS_THE_QUEUE) {
            queue.addFirst(step);
        } else if (!(step instanceof RollBackward && bug == Bug.STALLS_ON_ROLLBACK)) {
            queue.add(step);
        }
        return Reply.ok();
    }

    private void write(Operation step) {
        written++;
        if (step instanceof Announce announce) {
            seen.add((Claim) announce.transaction());
        } else if (step instanceof RollBackward back) {
            lastBlock = back.to();
            undoTo(back.height());
        } else if (step instanceof RollForward forward) {
            if (!branch.contains(forward.block()) || bug == Bug.APPLIES_REPEATS) {
                lastBlock = forward.block().id();
                apply(forward.block());
            }
        } else {
            receive(((ReceiveBlock) step).block());
        }
    }

    private void receive(Block block) {
        if (block.parent() != 0 && !blocks.containsKey(block.parent())) {
            early.addAll(bug == Bug.DROPS_EARLY_BLOCKS ? List.of() : List.of(block));
        } else if (blocks.put(block.id(), block) == null) {
            lastBlock = block.id();
            block.transactions().forEach(claim -> seen.add((Claim) claim));
            if (block.height() + (bug == Bug.TAKES_THE_LAST_AT_A_TIE ? 1 : 0) > branch.size()) {
                switchTo(block);
            }
            early.stream()
                    .filter(child -> child.parent() == block.id())
                    .toList()
                    .forEach(this::receive);
        }
    }

    private void switchTo(Block block) {
        Block parent = blocks.get(block.parent());
        if (parent == null || branch.contains(parent)) {
            undoTo(block.height() - 1);
        } else {
            switchTo(parent);
        }
        apply(block);
    }

    private void apply(Block block) {
        branch.add(block);
        highest = Math.max(highest, branch.size());
        for (Operation transaction : block.transactions()) {
            Claim claim = (Claim) transaction;
            seen.add(claim);
            if (bug != Bug.NEVER_SWITCHES_BACK || !undone.contains(block.id())) {
                owners.put(claim.name(), claim.id().value());
            }
        }
    }

    private void undoTo(long height) {
        while (branch.size() > height) {
            boolean pruned = branch.size() <= highest - window + (bug == Bug.PRUNES_AT_THE_EDGE ? 1 : 0);
            Block block = branch.remove(branch.size() - 1);
            undone.add(block.id());
            if (bug != Bug.KEEPS_ORPHANED_OWNERS && !pruned) {
                block.transactions().forEach(claim -> owners.remove(((Claim) claim).name()));
            }
            seen.removeIf(claim ->
                    bug == Bug.FORGETS_ORPHANED_CLAIMS && block.transactions().contains(claim));
        }
    }

    @Override
    public Observation observe() {
        while (!queue.isEmpty() && System.nanoTime() - toldAt > following.lagMillis() * 500_000) {
            write(queue.remove());
        }
        Observation state = new Observation().put("height", branch.size());
        owners.forEach((name, id) -> state.put("owner/" + name, id));
        seen.stream()
                .filter(claim -> !owners.containsValue(claim.id().value()))
                .forEach(claim -> state.put(
                        "waiting/" + claim.id().value(), owners.containsKey(claim.name()) ? "dead" : "pending"));
        if (following.progress() != Following.Progress.NONE) {
            state.put("processed", following.progress() == Following.Progress.STEPS ? written : lastBlock);
        }
        if (!queue.isEmpty()) {
            write(queue.remove());
        }
        return state;
    }

    @Override
    public Support support() {
        return Support.DEFAULT.withRestart().following(following);
    }
}
