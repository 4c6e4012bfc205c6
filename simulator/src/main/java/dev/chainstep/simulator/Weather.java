package dev.chainstep.simulator;

/** The kinds of trouble that a chain may make. */
public record Weather(boolean mempool, Forks forks, boolean restarts) {
    public static final Weather DEFAULT = new Weather(true, Forks.WITHIN_WINDOW, true);

    public enum Forks {
        NONE,
        WITHIN_WINDOW,
        DEEP
    }

    public Weather withMempool(boolean on) {
        return new Weather(on, forks, restarts);
    }

    public Weather withForks(Forks depth) {
        return new Weather(mempool, depth, restarts);
    }

    public Weather withRestarts(boolean on) {
        return new Weather(mempool, forks, on);
    }
}
