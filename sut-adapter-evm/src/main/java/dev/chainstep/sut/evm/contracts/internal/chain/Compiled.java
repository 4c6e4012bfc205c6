package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import dev.chainstep.sut.evm.contracts.internal.build.Bytecode;
import dev.chainstep.sut.evm.contracts.internal.build.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The code that creates a contract, or the code that it then runs.
 *
 * @param index its place among those of its project
 */
public record Compiled(int index, Artifact artifact, Bytecode bytecode) {
    /** Where two paths join, these are ascribed to whatever statement came last in the text. */
    private static final Set<Opcode> GLUE = Set.of(Opcode.JUMPDEST, Opcode.POP);

    /** Where in statements the run of instructions comes from that starts here, in this code as it was deployed. */
    public List<Place> statementsAt(Code code, int start) {
        List<Place> places = new ArrayList<>();
        for (int pc = start, end = code.endOfBlock(start); pc < end; pc += Opcode.lengthOf(code.bytes()[pc])) {
            Place place = bytecode.sourceMap().at(pc);
            if (place != null && !place.isDefinition() && !GLUE.contains(Opcode.of(code.bytes()[pc]))) {
                places.add(place);
            }
        }
        return places;
    }
}
