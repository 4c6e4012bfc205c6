package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The choices of one new step, mostly from what its trace has shown: the config, earlier choices, results and what was
 * written to the state. Several come from one earlier step, the donor, since ids and amounts belong together.
 */
final class Pools<S> implements Choices {
    private final Draw draw;
    private final Guesses guesses;
    private final Node<S> at;
    private final List<Choice> own = new ArrayList<>();
    private @Nullable Node<S> donor;
    private boolean faithful;

    // What a search for a value has found so far.
    private @Nullable BigInteger found;
    private int candidates;

    Pools(Draw draw, Node<S> at) {
        this.draw = draw;
        this.at = at;
        guesses = new Guesses(draw);
    }

    @Override
    public BigInteger draw(Domain domain) {
        BigInteger value = switch (domain.kind()) {
            case OPTION -> null;
            case LENGTH -> draw.percent(75) ? ownLength() : null;
            case ID, TOKEN -> name(domain);
            case AMOUNT -> quantity(domain, 55);
            case RANGE -> quantity(domain, 20);
            case TIME -> null;
        };
        Choice choice = new Choice(
                domain,
                value != null && (domain.isQuantity() ? domain.isUsual(value) : domain.contains(value))
                        ? value
                        : guesses.draw(domain));
        own.add(choice);
        return choice.value();
    }

    /** An earlier step that moved, mostly a recent one; or the config. */
    Node<S> earlier() {
        Node<S> node = at;
        int back = draw.below(1 + draw.below(draw.percent(60) ? 6 : at.depth + 1));
        for (; node.parent != null && node.depth > 1 && (back > 0 || !node.moved); back--) {
            node = node.parent;
        }
        return node;
    }

    private @Nullable BigInteger name(Domain domain) {
        // The first id is often that of something that is there from the start.
        if (domain.kind() == Domain.Kind.ID && draw.percent(10)) {
            return domain.least();
        } else if (draw.percent(20)) {
            candidates = 0;
            found = null;
            own.forEach(choice -> offer(choice.domain().pool().equals(domain.pool()), choice.value()));
            if (found != null) {
                return found;
            }
        }
        BigInteger given = fromDonor(domain, 65);
        if (given != null) {
            return given;
        }
        int ticket = draw.below(100);
        if (ticket < 40) {
            BigInteger used = ofPool(earlier(), domain);
            return used != null && domain.kind() == Domain.Kind.ID && draw.oneIn(4) ? used.add(BigInteger.ONE) : used;
        } else if (ticket < 65) {
            return ofPool(at.root, domain);
        }
        // The keys of a map and the results of operations do not say of which type they are.
        return ticket < 80 ? ofKind(draw.oneIn(3) ? at.root : earlier(), domain.kind()) : null;
    }

    private @Nullable BigInteger quantity(Domain domain, int percent) {
        BigInteger value = fromDonor(domain, percent / 3);
        if (value != null || !draw.percent(percent)) {
            return value;
        }
        Node<S> source = draw.oneIn(5) ? at.root : draw.oneIn(3) ? at : earlier();
        value = draw.oneIn(3) ? ofPool(source, domain) : null;
        value = value == null ? ofKind(source, Domain.Kind.AMOUNT) : value;
        return value == null || draw.percent(70) ? value : value.add(BigInteger.valueOf(draw.oneIn(2) ? 1 : -1));
    }

    private @Nullable BigInteger fromDonor(Domain domain, int percent) {
        if (donor == null) {
            faithful = draw.oneIn(3);
            for (int tries = 0; tries < 4 && (donor == null || ofPool(donor, domain) == null); tries++) {
                donor = earlier();
            }
        }
        return donor != null && draw.percent(faithful ? Math.min(92, 4 * percent) : percent)
                ? ofPool(donor, domain)
                : null;
    }

    private @Nullable BigInteger ownLength() {
        for (int i = own.size() - 1; i >= 0; i--) {
            if (own.get(i).domain().kind() == Domain.Kind.LENGTH) {
                return own.get(i).value();
            }
        }
        return null;
    }

    private @Nullable BigInteger ofPool(Node<S> node, Domain domain) {
        String pool = domain.pool();
        candidates = 0;
        found = null;
        for (Choice choice : node.input().choices()) {
            offer(choice.domain().pool().equals(pool), choice.value());
        }
        if (found == null || draw.oneIn(4)) {
            for (Signals.Sample sample : node.values) {
                offer(sample.pool().equals(pool), sample.value());
            }
        }
        return found;
    }

    private @Nullable BigInteger ofKind(Node<S> node, Domain.Kind kind) {
        candidates = 0;
        found = null;
        for (Choice choice : node.input().choices()) {
            offer(kind == Domain.Kind.AMOUNT && choice.domain().isQuantity(), choice.value());
        }
        for (Signals.Sample sample : node.values) {
            offer(sample.kind() == kind, sample.value());
        }
        return found;
    }

    /** Leaves each value that fits with the same chance of being the one found. */
    private void offer(boolean fits, BigInteger value) {
        if (fits && (++candidates == 1 || draw.oneIn(candidates))) {
            found = value;
        }
    }
}
