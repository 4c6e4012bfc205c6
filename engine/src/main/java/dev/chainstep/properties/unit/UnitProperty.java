package dev.chainstep.properties.unit;

/** What the harness checks of any work unit. */
public enum UnitProperty {
    B1("golden", "A clean run on a fixture gives exactly the recorded state and archive."),
    B2("idempotency", "A whole new lifecycle of a complete unit emits no delta, at any shard count."),
    B3("crash recovery", "For every crash point, crash then restart ends in the state and archive of the clean run."),
    B4("repeated crashes", "Any series of crashes ends in the state and archive of the clean run."),
    B5("shard counts", "All nine shard counts give the same state and archive."),
    B6("changed count", "Restarts with another shard count end in the state and archive of the clean run."),
    B9("confinement", "A shard writes only its own entities and their archive rows, the accumulators and the cursor."),
    B10("cursor", "committed rises by one per shard, total never changes, and a complete unit leaves no cursor.");

    private final String title;
    private final String statement;

    UnitProperty(String title, String statement) {
        this.title = title;
        this.statement = statement;
    }

    public String title() {
        return title;
    }

    public String statement() {
        return statement;
    }
}
