package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.Operation;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The newest blocks of a follower's trace, laid out for drawing: a column for each height and a row for each branch.
 *
 * @param boxes each after its parent
 */
public record BlockTree(List<Box> boxes) {
    private static final int MOST_BLOCKS = 32;

    /**
     * One block.
     *
     * @param step the one that first brought it; 0 for a root, and -1 if it was never sent
     * @param tipAfter the steps after which it ended the best branch, or one of them
     */
    public record Box(long id, long parent, int column, int row, int step, int transactions, List<Integer> tipAfter) {}

    /** Empty if the trace has no blocks. */
    static BlockTree of(List<Operation> steps) {
        return new Layout(steps).tree();
    }

    /** As text, with the best branch after the given step marked. */
    List<String> lines(int step) {
        int width = boxes.stream().mapToInt(box -> name(box).length()).max().orElse(0);
        long best = boxes.stream().filter(box -> box.tipAfter.contains(step)).count();
        Map<Long, Box> byId = new HashMap<>();
        List<StringBuilder> rows = new ArrayList<>();
        for (Box box : boxes) {
            byId.put(box.id, box);
            Box parent = box.step == 0 ? null : byId.get(box.parent);
            int bend = box.column * (width + 4) - 4;
            if (box.row == rows.size()) {
                for (int row = parent == null ? box.row : parent.row + 1; row < box.row; row++) {
                    rows.get(row).setCharAt(bend, '|');
                }
                rows.add(new StringBuilder(" ".repeat(Math.max(0, bend))));
            }
            rows.get(box.row)
                    .append(parent == null ? (bend < 0 ? "" : "    ") : parent.row == box.row ? " -- " : "`-- ")
                    .append(Strings.padStart(name(box), width, ' '))
                    .append(!box.tipAfter.contains(step) ? "" : best == 1 ? "*" : "=");
        }
        return rows.stream()
                .map(row -> row.toString().replaceAll("([*=]) --", "$1--"))
                .toList();
    }

    private static String name(Box box) {
        return box.step < 0 ? "(" + box.id + ")" : Long.toString(box.id);
    }

    private static final class Layout {
        private final Map<Long, Block> blocks = new LinkedHashMap<>();
        private final Map<Long, Integer> sentAt = new HashMap<>();
        private final Map<Long, List<Integer>> tipAfter = new HashMap<>();
        private final Set<Long> connected = new HashSet<>(Set.of(BlockOperation.GENESIS));
        private final List<Box> boxes = new ArrayList<>();
        private Vector<Long> tips = Vector.of(BlockOperation.GENESIS);
        private long greatestHeight;
        private int rows;

        Layout(List<Operation> steps) {
            for (int number = 0; number <= steps.size(); number++) {
                if (number > 0) {
                    follow(steps.get(number - 1), number);
                }
                for (long tip : tips) {
                    tipAfter.computeIfAbsent(tip, id -> new ArrayList<>()).add(number);
                }
            }
        }

        private void follow(Operation step, int number) {
            if (step instanceof BlockOperation.Delivery delivery) {
                blocks.putIfAbsent(delivery.block().id(), delivery.block());
                sentAt.putIfAbsent(delivery.block().id(), number);
            }
            if (step instanceof BlockOperation.ReceiveBlock receive) {
                receive.missing().forEach(block -> blocks.putIfAbsent(block.id(), block));
                connect(receive.block());
            } else if (step instanceof BlockOperation.RollBackward back) {
                tips = Vector.of(back.to());
            } else if (step instanceof BlockOperation.RollForward forward
                    && tips.contains(forward.block().parent())) {
                tips = Vector.of(forward.block().id());
            }
        }

        private void connect(Block block) {
            if (sentAt.containsKey(block.id()) && connected.contains(block.parent()) && connected.add(block.id())) {
                long lead = block.height() - greatestHeight;
                tips = lead > 0 ? Vector.of(block.id()) : lead == 0 ? tips.append(block.id()) : tips;
                greatestHeight = Math.max(greatestHeight, block.height());
                blocks.values().stream()
                        .filter(child -> child.parent() == block.id())
                        .forEach(this::connect);
            }
        }

        BlockTree tree() {
            Vector<Block> shown = Vector.ofAll(blocks.values()).takeRight(MOST_BLOCKS);
            ListMultimap<Long, Block> children = Multimaps.index(shown, Block::parent);
            long lowest = shown.map(Block::height).min().getOrElse(1L) - 1;
            for (Block first : shown.distinctBy(Block::parent)) {
                if (!shown.exists(block -> block.id() == first.parent())) {
                    place(first.parent(), first.parent(), (int) (first.height() - 1 - lowest), rows++, children);
                }
            }
            return new BlockTree(boxes);
        }

        /** A root is its own parent. */
        private void place(long id, long parent, int column, int row, ListMultimap<Long, Block> children) {
            Block block = blocks.get(id);
            boxes.add(new Box(
                    id,
                    parent,
                    column,
                    row,
                    id == parent ? 0 : sentAt.getOrDefault(id, -1),
                    block == null ? 0 : block.transactions().size(),
                    tipAfter.getOrDefault(id, List.of())));
            for (Block child : children.get(id)) {
                place(child.id(), id, column + 1, child.equals(children.get(id).get(0)) ? row : rows++, children);
            }
        }
    }
}
