package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a world says about the step that it is trying. One instance is used again for each step. */
public final class Signals implements Probes {
    /** How much it matters that a feature is reached, and sent. */
    public enum Rank {
        /** The world itself has failed, in a way that the feature names. Exploring pauses until that is sent. */
        FAILURE,
        /** A kind of change to the state. What follows a rare one is explored anew. */
        EVENT,
        /** A branch, an outcome, or a side of a comparison. */
        MAJOR,
        /** A comparison on or beside its boundary, at some magnitude of its sides and after some branches. */
        TIE,
        /** A branch in one kind of step. */
        PATH,
        /** A count, or a step together with what was last done to its entity. */
        SIZE,
        /** Like a tie, with the sides far apart. */
        SCALE,
        /** A combination. There may be very many. */
        DETAIL;

        /** Whether it is worth sending more than once. */
        boolean isRepeated() {
            return isMajor() || this == TIE;
        }

        boolean isDetail() {
            return this == SIZE || this == DETAIL;
        }

        boolean isMajor() {
            return this == EVENT || this == MAJOR;
        }
    }

    /** A number that the world showed, and the pool that it is for. */
    record Sample(Domain.Kind kind, String pool, BigInteger value) {}

    /** Ends a step that loops for too long. A world that lets it pass has that step left out. */
    public static final class TooLong extends RuntimeException {
        private TooLong() {
            super(null, null, false, false);
        }
    }

    static final int MOST_FEATURES = 1024;
    private static final int MOST_COMPARISONS = 256;
    private static final int MOST_VALUES = 96;
    private static final int MOST_BRANCHES = 200_000;
    private static final int BRANCHES_PER_STEP = 500;
    private static final int BITS_IN_A_SIZE = 12;
    private static final int VALUES_OF_A_TIE = 16;
    private static final int SLOTS = 4 * MOST_FEATURES;

    // A set that is emptied by raising the stamp.
    private final long[] slots = new long[SLOTS];
    private final long[] stamps = new long[SLOTS];
    private final int[] positions = new int[SLOTS];
    private long stamp;

    private final long[] features = new long[MOST_FEATURES];
    private final Rank[] ranks = new Rank[MOST_FEATURES];
    private final boolean[] ofKind = new boolean[MOST_FEATURES];
    private final int[] counts = new int[MOST_FEATURES];
    private int size;

    // A ring, since the last comparisons decide a rejection.
    private final int[] sites = new int[MOST_COMPARISONS];
    private final long[] places = new long[MOST_COMPARISONS];
    private final long[] small = new long[2 * MOST_COMPARISONS];
    private final @Nullable BigInteger[] large = new BigInteger[2 * MOST_COMPARISONS];
    private int compared;

    private final List<Sample> values = new ArrayList<>();
    private int branches;
    private int lastSite;
    /** The last four branches. */
    private long lead;

    private long lastTie;
    private int extraCost;
    private int bulk;
    private int furtherSteps;

    /** A hash of two numbers, for making features. */
    public static long mix(long first, long second) {
        return Draw.hash(first * 0x2545f4914f6cdd1dL + second);
    }

    @Override
    public void branch(int site) {
        if (++branches > MOST_BRANCHES) {
            throw new TooLong();
        }
        add(mix(lastSite, site), Rank.PATH, true);
        lastSite = site;
        lead = lead << Character.SIZE | (char) site;
    }

    @Override
    public void compare(int site, long left, long right) {
        int order = Long.compare(left, right);
        int at = log(site, left < 0 || right < 0);
        small[at] = left;
        small[at + 1] = right;
        large[at] = null;
        long lesser = Math.min(Math.abs(left), Math.abs(right));
        near(site, left - right == order ? order : 2 * order, Long.SIZE - Long.numberOfLeadingZeros(lesser), lesser);
    }

    @Override
    public void compare(int site, BigInteger left, BigInteger right) {
        if (left.bitLength() < Long.SIZE && right.bitLength() < Long.SIZE) {
            compare(site, left.longValue(), right.longValue());
            return;
        }
        int at = log(site, left.signum() < 0 || right.signum() < 0);
        large[at] = left;
        large[at + 1] = right;
        BigInteger gap = left.subtract(right);
        near(
                site,
                gap.signum() * Math.min(2, gap.abs().bitLength()),
                Math.min(left.bitLength(), right.bitLength()),
                left.longValue());
    }

    /** A feature that counts anew with each kind of step. */
    public void feature(Rank rank, long feature) {
        add(feature, rank, true);
    }

    /** A feature of the state, however it was reached. */
    public void stateFeature(Rank rank, long feature) {
        add(feature, rank, false);
    }

    /** Offers a number to later steps: a result, or what was written to the state. It is an ID, TOKEN or AMOUNT. */
    public void value(Domain.Kind kind, String pool, BigInteger value) {
        if (values.size() < MOST_VALUES) {
            values.add(new Sample(kind, pool, value));
        }
    }

    /** Says that the step costs as much as so many ordinary ones more. */
    public void cost(int steps) {
        extraCost += steps;
    }

    /** Says that the step's state takes as much memory as so many ordinary ones more. */
    public void bulk(int states) {
        bulk += states;
    }

    /** Says that the SUT would get one more step for this one, as from an opening or from an Action that sends several. */
    public void furtherStep() {
        furtherSteps++;
        cost(1);
        bulk(1);
    }

    int furtherSteps() {
        return furtherSteps;
    }

    int bulk() {
        return 1 + bulk;
    }

    /** The feature that a comparison would have if its sides were equal, at the size of the lesser. */
    static long tieOf(Comparison comparison) {
        int bits = Math.min(
                comparison.left().abs().bitLength(), comparison.right().abs().bitLength());
        return sized(comparison.place(), 0, bits);
    }

    void clear() {
        stamp++;
        lastTie = lead = 0;
        size = compared = branches = lastSite = extraCost = bulk = furtherSteps = 0;
        values.clear();
    }

    int cost() {
        return 1 + extraCost + branches / BRANCHES_PER_STEP;
    }

    /** A hash of the last comparison whose sides were at most one apart, and no mere flags; 0 if there was none. */
    long lastTie() {
        return lastTie;
    }

    int features() {
        return size;
    }

    long feature(int index, long kind) {
        return ofKind[index] ? features[index] ^ kind : features[index];
    }

    boolean isOfState(int index) {
        return !ofKind[index];
    }

    Rank rank(int index) {
        return ranks[index];
    }

    /** How often the step showed it, as a loop does. */
    int count(int index) {
        return counts[index];
    }

    List<Sample> values() {
        return List.copyOf(values);
    }

    int comparisons() {
        return Math.min(compared, MOST_COMPARISONS);
    }

    int site(int back) {
        return sites[(compared - 1 - back) % MOST_COMPARISONS];
    }

    /** How far back the comparison at a site is that has so many there after it; -1 for none. */
    int find(int site, int later) {
        int left = later;
        for (int back = 0; back < comparisons(); back++) {
            if (site(back) == site && left-- == 0) {
                return back;
            }
        }
        return -1;
    }

    /** Counted back from the last, which is 0. */
    Comparison comparison(int back) {
        int index = (compared - 1 - back) % MOST_COMPARISONS;
        return new Comparison(sites[index], places[index], operand(2 * index, 0), operand(2 * index, 1));
    }

    private BigInteger operand(int at, int side) {
        BigInteger operand = large[at] == null ? null : large[at + side];
        return operand == null ? BigInteger.valueOf(small[at + side]) : operand;
    }

    private int log(int site, boolean isNegative) {
        int index = compared++ % MOST_COMPARISONS;
        sites[index] = site;
        places[index] = mix(site, isNegative ? ~lead : lead);
        return 2 * index;
    }

    /** A distance of 2 stands for all that are greater. Sizes are told apart more finely near a tie. */
    private void near(int site, int distance, int bits, long low) {
        lastTie = Math.abs(distance) < 2 && bits > 1 ? mix(site, distance) : lastTie;
        add(mix(site, distance), Rank.MAJOR, false);
        add(mix(site, distance + 5), Rank.DETAIL, true);
        if (bits > 0) {
            add(
                    sized(places[(compared - 1) % MOST_COMPARISONS], distance, bits),
                    Math.abs(distance) < 2 ? Rank.TIE : Rank.SCALE,
                    false);
        }
        if (Math.abs(distance) < 2 && bits > 1) {
            // Whether a SUT rounds wrongly at a boundary depends on the very numbers, and for large ones on their
            // width.
            long variant = bits < BITS_IN_A_SIZE ? mix(0, low) & (VALUES_OF_A_TIE - 1) : bits;
            add(mix(sized(site, distance, bits), variant), Rank.DETAIL, false);
        }
    }

    private static long sized(long place, int distance, int bits) {
        int size = bits <= 1
                ? bits - 2
                : bits > Long.SIZE ? Long.SIZE / BITS_IN_A_SIZE + bits / Long.SIZE : bits / BITS_IN_A_SIZE;
        return mix(place, distance + 20 + 5L * size);
    }

    private void add(long feature, Rank rank, boolean perKind) {
        int slot = (int) feature & (SLOTS - 1);
        for (; stamps[slot] == stamp; slot = (slot + 1) & (SLOTS - 1)) {
            if (slots[slot] == feature) {
                counts[positions[slot]]++;
                return;
            }
        }
        if (size < MOST_FEATURES) {
            stamps[slot] = stamp;
            slots[slot] = feature;
            positions[slot] = size;
            features[size] = feature;
            ranks[size] = rank;
            ofKind[size] = perKind;
            counts[size++] = 1;
        }
    }
}
