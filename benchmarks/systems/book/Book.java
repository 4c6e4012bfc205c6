import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import dev.chainstep.sut.*;
import io.vavr.collection.Vector;
import java.util.*;

/** An order book of offers to sell. A purchase takes the cheapest first, and among equals the oldest. */
public final class Book implements SystemProvider {
    public static final List<String> BUGS =
            List.of("sold-on-expiry", "raised-offer-keeps-place", "fee-rounded-for-each-fill");

    record Config(
            @Range(min = 1, max = 500) int feeBips,
            @Range(min = 5, max = 200) long lifetime) {}

    record Order(long value) implements Id {}

    record Offer(
            Order order,
            @Range(min = 1, max = 1_000_000) long price,
            @Range(min = 1, max = 1_000_000) long units) implements Operation {}

    /** More units go to the back of the queue, and fewer keep their place. */
    record Resize(
            Order order, @Range(min = 1, max = 1_000_000) long units) implements Operation {}

    record Retract(Order order) implements Operation {}

    /** All or nothing. */
    record Buy(
            @Range(min = 1, max = 1_000_000) long units,
            @Range(min = 1, max = 1_000_000) long limit) implements Operation {}

    record Tick(long elapsed) implements ClockOperation {
        @Override
        public Tick withElapsed(long blocks) {
            return new Tick(blocks);
        }
    }

    record Resting(Order order, long price, long units, long expiry) {
        Resting with(long left) {
            return new Resting(order, price, left, expiry);
        }
    }

    record State(Config config, long now, Vector<Resting> queue, IdMap<Long> earned, long fees) {
        Answer<State> offer(Offer op) {
            return earned.contains(op.order)
                    ? Answer.rejected("order-used")
                    : ok(
                            queue.append(new Resting(op.order, op.price, op.units, now + config.lifetime)),
                            earned.put(op.order, 0L));
        }

        Answer<State> resize(Resize op) {
            Resting old = find(op.order);
            if (old == null) return Answer.rejected("not-resting");
            Resting resized = old.with(op.units);
            return ok(op.units > old.units ? queue.remove(old).append(resized) : queue.replace(old, resized), earned);
        }

        Answer<State> retract(Retract op) {
            return find(op.order) == null ? Answer.rejected("not-resting") : ok(queue.remove(find(op.order)), earned);
        }

        Answer<State> buy(Buy op) {
            Vector<Resting> left = queue;
            IdMap<Long> paid = earned;
            long wanted = op.units;
            long cost = 0;
            for (Resting offer : queue.sortBy(Resting::price)) {
                if (wanted == 0 || offer.price > op.limit) break;
                if (now >= offer.expiry) continue;
                long taken = Math.min(wanted, offer.units);
                left = taken == offer.units ? left.remove(offer) : left.replace(offer, offer.with(offer.units - taken));
                paid = paid.put(offer.order, paid.get(offer.order) + taken * offer.price);
                wanted -= taken;
                cost += taken * offer.price;
            }
            return wanted > 0
                    ? Answer.rejected("too-few-units")
                    : Answer.ok(new State(config, now, left, paid, fees + cost * config.feeBips / 10_000));
        }

        Resting find(Order order) {
            return queue.find(offer -> offer.order.equals(order)).getOrNull();
        }

        Answer<State> ok(Vector<Resting> offers, IdMap<Long> paid) {
            return Answer.ok(new State(config, now, offers, paid, fees));
        }
    }

    @Override
    public Suite<Config, State> suite() {
        return Suite.of(RuleModel.named(
                        "book", Config.class, config -> new State(config, 0, Vector.empty(), IdMap.empty(), 0))
                .withRule(
                        Tick.class,
                        (s, op) -> Answer.ok(new State(s.config, s.now + op.elapsed, s.queue, s.earned, s.fees)))
                .withRule(Offer.class, State::offer)
                .withRule(Resize.class, State::resize)
                .withRule(Retract.class, State::retract)
                .withRule(Buy.class, State::buy)
                .withKeys(View.key("fees", State::fees))
                .withKeys(View.each(State::earned, View.key("earned/*", amount -> amount))));
    }

    public static final class Contract implements Sut<Config> {
        private static final class Slot {
            long price;
            long units;
            long expiry;
            long ticket;
            long earned;
        }

        private final String bug;
        private final Map<Long, Slot> slots = new TreeMap<>();
        private Config config;
        private long block;
        private long tickets;
        private long fees;

        public Contract(String bug) {
            this.bug = bug;
        }

        @Override
        public void start(Config given) {
            config = given;
            block = tickets = fees = 0;
            slots.clear();
        }

        @Override
        public Reply perform(Operation op) {
            if (op instanceof Tick o) block += o.elapsed;
            if (op instanceof Buy o) return buy(o);
            if (op instanceof Resize o) return resize(slots.get(o.order.value), o.units);
            if (op instanceof Retract o) return resize(slots.get(o.order.value), 0);
            if (op instanceof Offer o) {
                Slot slot = new Slot();
                if (slots.putIfAbsent(o.order.value, slot) != null) return Reply.rejected("order-used");
                slot.price = o.price;
                slot.units = o.units;
                slot.expiry = block + config.lifetime;
                slot.ticket = ++tickets;
            }
            return Reply.ok();
        }

        private Reply resize(Slot slot, long units) {
            if (slot == null || slot.units == 0) return Reply.rejected("not-resting");
            if (units > slot.units && !bug.equals("raised-offer-keeps-place")) slot.ticket = ++tickets;
            slot.units = units;
            return Reply.ok();
        }

        private Reply buy(Buy o) {
            List<Slot> open = slots.values().stream()
                    .filter(slot -> slot.price <= o.limit)
                    .filter(slot -> bug.equals("sold-on-expiry") ? block <= slot.expiry : block < slot.expiry)
                    .sorted(Comparator.<Slot>comparingLong(slot -> slot.price).thenComparingLong(slot -> slot.ticket))
                    .toList();
            if (open.stream().mapToLong(slot -> slot.units).sum() < o.units) return Reply.rejected("too-few-units");
            long missing = o.units;
            long scaled = 0;
            for (Slot slot : open) {
                long fill = Math.min(missing, slot.units);
                long fee = fill * slot.price * config.feeBips;
                missing -= fill;
                slot.units -= fill;
                slot.earned += fill * slot.price;
                scaled += bug.equals("fee-rounded-for-each-fill") ? fee - fee % 10_000 : fee;
            }
            fees += scaled / 10_000;
            return Reply.ok();
        }

        @Override
        public Observation observe() {
            Observation seen = new Observation();
            seen.put("fees", fees);
            slots.forEach((order, slot) -> seen.put("earned/" + order, slot.earned));
            return seen;
        }
    }
}
