package dev.chainstep.cli;

import com.google.common.base.Strings;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Printable;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** One line that says how far a run has come. It redraws with a carriage return alone, and leaves nothing behind. */
final class ProgressBar implements AutoCloseable {
    private static final long FRAME_MILLIS = 250;
    private static final int CELLS = 20;
    /** The rate is that of the last few seconds. */
    private static final int RATE_FRAMES = 12;

    private record Sample(long nanos, long steps) {}

    private final RunOptions options;
    private final Progress progress;
    private final int searches;
    private final PrintWriter terminal;
    private final int columns;
    private final Deque<Sample> recent = new ArrayDeque<>();
    private final long began;
    private long searchBegan;
    private long tracesBefore;
    private int searchesDone;
    private int drawnWidth;
    private @Nullable Timer timer;

    /** With 0 columns it shows nothing; with 0 searches, no bar and no time left. */
    ProgressBar(RunOptions options, int searches, PrintWriter terminal, int columns) {
        this(options, searches, terminal, columns, System.nanoTime());
    }

    ProgressBar(RunOptions options, int searches, PrintWriter terminal, int columns, long now) {
        this.options = options;
        this.searches = searches;
        this.terminal = terminal;
        this.columns = columns;
        progress = options.progress();
        began = now;
        searchBegan = now;
        recent.add(new Sample(now, 0));
    }

    synchronized void start() {
        if (columns > 1) {
            timer = new Timer("chainstep-progress", true);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            drawFrame();
                        }
                    },
                    FRAME_MILLIS,
                    FRAME_MILLIS);
        }
    }

    /** Counts a search as done, and makes room to print its result. */
    synchronized void endSearch(Runnable print) {
        searchesDone++;
        searchBegan = System.nanoTime();
        tracesBefore = progress.traces();
        erase();
        print.run();
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        erase();
    }

    synchronized String line(long now) {
        Sample oldest = recent.size() < RATE_FRAMES ? recent.element() : recent.remove();
        recent.add(new Sample(now, progress.steps()));
        long rate = Math.round((progress.steps() - oldest.steps) * 1e9 / Math.max(1, now - oldest.nanos));
        List<String> parts = new ArrayList<>();
        if (searches > 0) {
            double done = Math.min(1, (searchesDone + shareOfSearch(now)) / searches);
            parts.add("[" + Strings.padEnd("#".repeat((int) (done * CELLS)), CELLS, '.') + "] " + (int) (done * 100)
                    + "%");
            if (rate > 0 && done > 0 && done < 1) {
                parts.add(clock(Math.round((now - began) / 1e9 * (1 - done) / done)) + " left");
            }
        }
        if (rate > 0) {
            parts.add(Printable.number(rate) + " steps/s");
        }
        parts.add(progress.isStopped() ? "stopping" : Printable.line(progress.activity()));
        parts.add(Printable.count(progress.steps(), "step"));
        String line = String.join("  ", parts);
        return line.substring(0, Math.min(line.length(), columns - 1));
    }

    /** By whichever budget is nearer its end. */
    private double shareOfSearch(long now) {
        double byTraces = (double) (progress.traces() - tracesBefore)
                * options.shards()
                / options.traces().orElse(Long.MAX_VALUE);
        double byTime = options.time()
                .map(time -> (now - searchBegan) / 1e6 / time.toMillis())
                .orElse(0.0);
        return Math.min(1, Math.max(byTraces, byTime));
    }

    private synchronized void drawFrame() {
        if (timer != null) {
            String line = line(System.nanoTime());
            terminal.print("\r" + Strings.padEnd(line, drawnWidth, ' '));
            terminal.flush();
            drawnWidth = line.length();
        }
    }

    private void erase() {
        if (drawnWidth > 0) {
            // The whole width, since the terminal echoes a ^C after the line.
            terminal.print("\r" + " ".repeat(columns - 1) + "\r");
            terminal.flush();
            drawnWidth = 0;
        }
    }

    private static String clock(long seconds) {
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
