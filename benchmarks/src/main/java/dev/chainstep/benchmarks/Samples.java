package dev.chainstep.benchmarks;

import com.google.common.math.Quantiles;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Sums up repeated measurements. */
final class Samples {
    private Samples() {}

    /** Of rounds numbered from 1. */
    static double median(int rounds, IntToDoubleFunction round) {
        return Quantiles.median()
                .compute(IntStream.rangeClosed(1, rounds).mapToDouble(round).toArray());
    }

    static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
        return median(samples.size(), round -> figure.applyAsDouble(samples.get(round - 1)));
    }

    static <T> double max(List<T> samples, ToDoubleFunction<T> figure) {
        return samples.stream().mapToDouble(figure).max().orElse(Double.NaN);
    }

    static <T> double geometricMean(List<T> samples, ToDoubleFunction<T> figure) {
        return Math.exp(
                samples.stream().mapToDouble(figure).map(Math::log).average().orElse(Double.NaN));
    }
}
