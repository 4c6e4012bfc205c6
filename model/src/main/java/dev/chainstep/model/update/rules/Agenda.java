package dev.chainstep.model.update.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import io.vavr.collection.List;

/** What will happen by the passing of time alone, so that a tick can jump from one event to the next. */
public final class Agenda {
    /** Something that falls due for a SIP or an implementation. */
    sealed interface Event {}

    record CommitSettles(Role role, long id, long author) implements Event {}

    /** A revelation or a verdict becomes stable. */
    record StatusSettles(Role role, long id) implements Event {}

    record VotesAreTallied(Role role, long id) implements Event {}

    static final Agenda EMPTY = new Agenda(IdMap.empty(), Clock.NEVER);

    /** By slot. */
    private final IdMap<List<Event>> events;

    private final long nextSlot;

    private Agenda(IdMap<List<Event>> events, long nextSlot) {
        this.events = events;
        this.nextSlot = nextSlot;
    }

    /** The first slot with an event, or {@link Clock#NEVER}. */
    public long nextSlot() {
        return nextSlot;
    }

    Agenda with(long slot, Event event) {
        if (slot > UpdateConfig.LAST_SLOT) {
            return this;
        }
        return new Agenda(events.put(slot, at(slot).prepend(event)), Math.min(slot, nextSlot));
    }

    List<Event> at(long slot) {
        return events.getOrElse(slot, List.empty());
    }

    Agenda withoutNextSlot() {
        IdMap<List<Event>> rest = events.remove(nextSlot);
        return new Agenda(rest, rest.isEmpty() ? Clock.NEVER : rest.idAt(0));
    }
}
