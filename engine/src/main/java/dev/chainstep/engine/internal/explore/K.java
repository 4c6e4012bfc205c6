package dev.chainstep.engine.internal.explore;

/** TUNING ONLY. */
public final class K {
    private static final java.util.Map<String, Integer> V = new java.util.HashMap<>();

    static {
        for (String pair : System.getProperty("k", "").split(",", 0)) {
            if (pair.contains("=")) {
                V.put(pair.split("=", 2)[0], Integer.valueOf(pair.split("=", 2)[1]));
            }
        }
    }

    public static long spent;

    public static java.util.function.Supplier<String> stats = () -> "";
    public static final java.util.Map<String, long[]> COST = new java.util.TreeMap<>();

    private K() {}

    public static int v(String name, int usual) {
        return V.isEmpty() ? usual : V.getOrDefault(name, usual);
    }
}
