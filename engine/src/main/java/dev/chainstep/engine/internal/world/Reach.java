package dev.chainstep.engine.internal.world;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.chainstep.engine.internal.explore.Probes;
import dev.chainstep.engine.internal.explore.probe.ProbedModel;
import dev.chainstep.engine.internal.explore.probe.Site;
import dev.chainstep.engine.internal.run.ModelTrack;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.SystemResult.Insight;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Which parts of a model's rules ran in the traces that the SUT was sent. What was only explored has tested nothing. */
public final class Reach<C extends Record, S> implements Probes {
    private static final int RECENT = 1 << 12;
    private static final int PUT_OFF = 5000;

    private record Trace<C>(C config, List<Step> steps) {}

    private enum Event {
        RAN,
        TIED
    }

    private final Model<C, S> model;
    private final ProbedModel<S> probed;
    private final Set<Long> seen = new HashSet<>();

    /** Nearly every event has been seen, and this says so without boxing it. */
    private final long[] recent = new long[RECENT];

    private final List<Trace<C>> waiting = new ArrayList<>();
    private long stepsAdded;

    public Reach(Model<C, S> model) {
        this.model = model;
        probed = new ProbedModel<>(model);
    }

    /** The first traces wait, since a run that fails that soon has no use for them. */
    public void follow(C config, List<Step> steps) {
        waiting.add(new Trace<>(config, steps));
        stepsAdded += steps.size();
        if (stepsAdded > PUT_OFF) {
            catchUp();
        }
    }

    private void catchUp() {
        waiting.forEach(trace -> rerun(trace.config, trace.steps));
        waiting.clear();
    }

    /** Takes the model through a trace again, with its probes. */
    private void rerun(C config, List<Step> steps) {
        ModelTrack<S> track = new ModelTrack<>(model, config);
        for (Step step : steps) {
            Answer<S> answer = step.operation() instanceof ChainOperation
                    ? Answer.ok(track.state())
                    : probed.apply(track.state(), step.operation(), this);
            if (answer instanceof Answer.Exactly<S> exactly) {
                track.follow(step.operation(), exactly);
            } else if (!track.follow(step)) {
                return;
            }
        }
    }

    public synchronized void addAll(Reach<C, S> other) {
        seen.addAll(other.seen);
        waiting.addAll(other.waiting);
    }

    /** The methods that were entered. One that was not is called from a line of theirs that never ran. */
    public synchronized List<Insight.Source> sources() {
        catchUp();
        return seen.stream()
                .flatMap(event -> Site.ofMethodAt((int) (event >> 1)).stream())
                .distinct()
                .collect(groupingBy(Site::file, TreeMap::new, groupingBy(Site::line, TreeMap::new, toList())))
                .entrySet()
                .stream()
                .map(file -> new Insight.Source(
                        file.getKey(),
                        file.getValue().values().stream().map(this::line).toList()))
                .toList();
    }

    /** A line has run only if each branch on it has. */
    private Insight.Line line(List<Site> sites) {
        boolean ran = sites.stream().allMatch(site -> site.kind() != Site.Kind.BLOCK || has(site, Event.RAN));
        boolean neverTied = sites.stream()
                .anyMatch(site -> site.kind() == Site.Kind.ORDER && has(site, Event.RAN) && !has(site, Event.TIED));
        return new Insight.Line(sites.get(0).line(), "", ran, neverTied);
    }

    @Override
    public void branch(int site) {
        add(site, Event.RAN);
    }

    @Override
    public void compare(int site, long left, long right) {
        add(site, Event.RAN);
        if (left == right) {
            add(site, Event.TIED);
        }
    }

    @Override
    public void compare(int site, BigInteger left, BigInteger right) {
        compare(site, left.compareTo(right), 0);
    }

    private void add(int site, Event event) {
        long key = keyOf(site, event);
        if (recent[(int) key & (RECENT - 1)] != key) {
            recent[(int) key & (RECENT - 1)] = key;
            seen.add(key);
        }
    }

    private boolean has(Site site, Event event) {
        return seen.contains(keyOf(site.id(), event));
    }

    private static long keyOf(int site, Event event) {
        return (long) site << 1 | event.ordinal();
    }
}
