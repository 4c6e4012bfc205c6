package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.List;
import org.bouncycastle.crypto.digests.RIPEMD160Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.jspecify.annotations.Nullable;

/** Which precompile is at which address. */
public final class Precompiles {
    private static final int LAST_OF_CANCUN = 0x0a;
    private static final int P256_ADDRESS = 0x100;
    private static final Precompile P256 = new Remembered(new P256Verify());

    private static final List<Precompile> FROM_ONE = List.of(
            new Remembered(new EcRecover()),
            new Hash(SHA256Digest::new, 60, 12),
            new Hash(RIPEMD160Digest::new, 600, 120),
            new Identity(),
            new Remembered(new ModExp()),
            new Remembered(AltBn128.ADD),
            new Remembered(AltBn128.MULTIPLY),
            new Remembered(AltBn128.PAIRING),
            new Blake2F(),
            new Missing("KZG point evaluation", 50_000, 192, false),
            new Missing("BLS12_G1ADD", 375, 256, false),
            new Missing("BLS12_G1MSM", 12_000, 160, true),
            new Missing("BLS12_G2ADD", 600, 512, false),
            new Missing("BLS12_G2MSM", 22_500, 288, true),
            new Missing("BLS12_PAIRING_CHECK", 70_300, 384, true),
            new Missing("BLS12_MAP_FP_TO_G1", 5500, 64, false),
            new Missing("BLS12_MAP_FP2_TO_G2", 23_800, 128, false));

    private Precompiles() {}

    public static @Nullable Precompile at(Word address, Fork fork) {
        long number = address.clamped();
        if (number >= 1 && number <= (fork == Fork.CANCUN ? LAST_OF_CANCUN : FROM_ONE.size())) {
            return FROM_ONE.get((int) number - 1);
        }
        return number == P256_ADDRESS && fork.isAtLeast(Fork.OSAKA) ? P256 : null;
    }

    public static Exit run(Precompile precompile, Message message, Fork fork) {
        try {
            long gasLeft = message.gas() - precompile.gas(message.data(), fork);
            return gasLeft < 0
                    ? Exit.halted(Status.OUT_OF_GAS)
                    : new Exit(Status.SUCCESS, gasLeft, precompile.output(message.data()));
        } catch (Halt halt) {
            return Exit.halted(halt.status);
        }
    }

    /** The word of the input at an index, as a number. */
    static BigInteger number(byte[] input, int index) {
        return Word.read(input, (long) index * Word.BYTES).toBigInteger();
    }

    static void require(boolean valid) {
        if (!valid) {
            throw new Halt(Status.INVALID_PRECOMPILE_INPUT);
        }
    }
}
