package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.word.Division;
import dev.chainstep.evm.internal.word.Word;

/** The arithmetic that is more than one call on a word. Here and in the other files, the first argument is the top of the stack. */
final class Arithmetic {
    private Arithmetic() {}

    static Word sdiv(Word a, Word b) {
        Word quotient = Division.quotient(magnitude(a), magnitude(b));
        return a.isNegative() == b.isNegative() ? quotient : quotient.negated();
    }

    static Word smod(Word a, Word b) {
        Word remainder = Division.remainder(magnitude(a), magnitude(b));
        return a.isNegative() ? remainder.negated() : remainder;
    }

    private static Word magnitude(Word signed) {
        return signed.isNegative() ? signed.negated() : signed;
    }

    static void exp(Frame frame) {
        Word base = frame.pop();
        Word exponent = frame.pop();
        frame.charge(Gas.EXPONENT_BYTE * ((exponent.bitLength() + 7) / 8));
        frame.push(power(base, exponent));
    }

    private static Word power(Word base, Word exponent) {
        // Unoptimized Solidity shifts by powers of 256.
        if (base.bitCount() == 1) {
            return Word.ONE.shiftLeft((base.bitLength() - 1) * Math.min(exponent.clamped(), Word.BITS));
        }
        Word power = Word.ONE;
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            power = power.times(power);
            power = exponent.testBit(bit) ? power.times(base) : power;
        }
        return power;
    }

    static Word signExtend(long lastByte, Word value) {
        if (lastByte >= Word.BYTES - 1) {
            return value;
        }
        long unused = Word.BITS - 8 * (lastByte + 1);
        return Bitwise.sar(unused, value.shiftLeft(unused));
    }
}
