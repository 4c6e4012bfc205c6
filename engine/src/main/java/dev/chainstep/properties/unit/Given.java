package dev.chainstep.properties.unit;

import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.Folders;
import dev.chainstep.sut.internal.json.StoresFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A fixture that the user gave, with its golden file.
 *
 * @param name its file, if it has one
 */
record Given(String name, Sample sample, @Nullable Path golden) {
    static List<Given> inFiles(List<Path> places, @Nullable Path golden) {
        List<Given> all = new ArrayList<>();
        Set<Path> taken = new HashSet<>();
        for (Path place : places) {
            boolean isFolder = Files.isDirectory(place);
            List<Path> files =
                    isFolder ? Folders.below(place, file -> file.toString().endsWith(".json")) : List.of(place);
            if (files.isEmpty()) {
                throw new BadInputException(place + ": the folder has no .json file");
            }
            for (Path file : files) {
                Path own = golden != null && (isFolder || places.size() > 1 || Files.isDirectory(golden))
                        ? golden.resolve(isFolder ? place.relativize(file) : file.getFileName())
                        : golden;
                taken.add(file.toAbsolutePath().normalize());
                all.add(new Given(file.toString(), new Sample(StoresFile.readAny(file), ProcessRig::new), own));
            }
        }
        for (Given given : all) {
            if (given.golden != null && !taken.add(given.golden.toAbsolutePath().normalize())) {
                throw new BadInputException(given.golden + ": it is a fixture, or the golden file of two fixtures");
            }
        }
        return all;
    }
}
