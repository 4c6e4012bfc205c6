package dev.chainstep.properties.unit;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Observation;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** B10, on one attempt. An attempt that writes nothing, as that of a complete unit, is not judged. */
final class CursorDiscipline implements Observer {
    private final Settings settings;
    private final BiConsumer<String, String> breach;
    private @Nullable Cursor last;
    private @Nullable Runnable firstBreach;
    private boolean wrote;

    /** @param breach takes the kind of a breach and its description */
    CursorDiscipline(Settings settings, BiConsumer<String, String> breach) {
        this.settings = settings;
        this.breach = breach;
    }

    @Override
    public void planned(Cursor start, Snapshot found) {
        last = read(found);
        boolean leftOver = settings.keepsCursor && last != null && last.committed() == last.total();
        if (last != null && !last.equals(start) && !(leftOver && start.committed() == 0)) {
            note("start", "the cursor says " + last + ", but initialize chose " + start);
        } else if (last == null && start.committed() != 0) {
            note("start", "there is no cursor, but initialize chose " + start);
        }
    }

    @Override
    public void committed(Place place, String store, Observation deltas, Snapshot after) {
        wrote = wrote || settings.mask.showsAny(store, deltas);
        Shard shard = place.shard();
        Cursor now = read(after);
        if (shard != null && !Objects.equals(now, last) && !shard.cursorAfter().equals(now)) {
            note("move", place + " moved the cursor from " + show(last) + " to " + show(now));
        }
        last = now;
    }

    @Override
    public void afterPhase(Place place, Snapshot stores) {
        Shard shard = place.shard();
        if (shard != null) {
            if (place.phase().equals(Iterables.getLast(settings.phases))
                    && !shard.cursorAfter().equals(last)) {
                note(
                        "stay",
                        "after shard " + shard.index() + " the cursor is " + show(last) + ", not " + shard.cursorAfter()
                                + (last == null
                                        ? " (if it is not " + settings.cursorKey
                                                + ", declare it with --cursor or withCursor)"
                                        : ""));
            }
        } else if (place.phase().equals(Phases.FINALIZE)) {
            if (last != null && !(settings.keepsCursor && last.committed() == last.total())) {
                note("left", "finalize left the cursor at " + last);
            }
            if (wrote && firstBreach != null) {
                firstBreach.run();
            }
        }
    }

    private @Nullable Cursor read(Snapshot stores) {
        try {
            return settings.cursor.apply(stores);
        } catch (BadInputException e) {
            throw new BadInputException("the cursor is in an " + e.getMessage(), e);
        } catch (RuntimeException e) {
            note("unreadable", "the cursor cannot be read (see --cursor-fields or withCursor): " + e.getMessage());
            return null;
        }
    }

    private void note(String kind, String what) {
        if (firstBreach == null) {
            firstBreach = () -> breach.accept(kind, what);
        }
    }

    private static String show(@Nullable Cursor cursor) {
        return cursor == null ? "absent" : cursor.toString();
    }
}
