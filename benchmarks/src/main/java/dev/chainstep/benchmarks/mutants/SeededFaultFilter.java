package dev.chainstep.benchmarks.mutants;

import com.google.auto.service.AutoService;
import java.util.Collection;
import java.util.function.Predicate;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Keeps only the mutants of the correct node. */
@AutoService(MutationInterceptorFactory.class)
public final class SeededFaultFilter implements MutationInterceptorFactory, MutationInterceptor {
    private Predicate<MutationDetails> kept = mutant -> true;

    @Override
    public String description() {
        return "Leaves out the code of seeded faults";
    }

    @Override
    public Feature provides() {
        return Feature.named("seeded_faults").withDescription(description()).withOnByDefault(true);
    }

    @Override
    public MutationInterceptor createInterceptor(InterceptorParameters parameters) {
        return new SeededFaultFilter();
    }

    @Override
    public InterceptorType type() {
        return InterceptorType.FILTER;
    }

    @Override
    public void begin(ClassTree type) {
        CorrectCode code = new CorrectCode(type.rawNode());
        kept = mutant -> code.contains(type.method(mutant.getId().getLocation())
                .orElseThrow()
                .instructionForIndex(mutant.getInstructionIndex())
                .orElseThrow());
    }

    @Override
    public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants, Mutater mutater) {
        return mutants.stream().filter(kept).toList();
    }

    @Override
    public void end() {}
}
