package dev.chainstep.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads {@code --classpath}. A library that it holds comes before Chainstep's copy, unless the two sides must share
 * it. Its classes are {@linkplain Relinking relinked} as they load.
 */
final class ClassPathLoader extends URLClassLoader {
    /** The API, the libraries whose objects cross it as they are, and the log. */
    private static final List<String> SHARED = List.of(
            "dev/chainstep/",
            "io/vavr/",
            "org/apache/commons/numbers/",
            "com/esaulpaugh/headlong/",
            "net/jqwik/",
            "org/junit/platform/",
            "org/opentest4j/",
            "org/slf4j/",
            "ch/qos/logback/");

    static {
        registerAsParallelCapable();
    }

    private final Relinking relinking;

    ClassPathLoader(URL[] entries) {
        super(entries, ClassPathLoader.class.getClassLoader());
        relinking = new Relinking(findResource("com/google/common/collect/ImmutableList.class") != null);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            return comesFirst(fileOf(name)) ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        return comesFirst(name) ? findResource(name) : super.getResource(name);
    }

    /** A class is read as it runs, since the search runs copies of a model's classes. */
    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        InputStream stored = super.getResourceAsStream(name);
        if (stored == null || !name.endsWith(".class") || findResource(name) == null) {
            return stored;
        }
        try (stored) {
            return new ByteArrayInputStream(relinking.apply(stored.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        URL file = findResource(fileOf(name));
        if (file == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = file.openStream()) {
            byte[] stored = in.readAllBytes();
            byte[] relinked = relinking.apply(stored);
            return relinked == stored
                    ? super.findClass(name)
                    : defineClass(name, relinked, 0, relinked.length, sourceOf(file));
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    static boolean isShared(String file) {
        return SHARED.stream().anyMatch(file::startsWith);
    }

    private boolean comesFirst(String file) {
        return !isShared(file)
                && findResource(file) != null
                && getPlatformClassLoader().getResource(file) == null;
    }

    /** All classes of a package must have the same signers. */
    private CodeSource sourceOf(URL file) throws IOException {
        if (file.openConnection() instanceof JarURLConnection jar) {
            return new CodeSource(jar.getJarFileURL(), jar.getJarEntry().getCodeSigners());
        }
        URL folder = Arrays.stream(getURLs())
                .filter(entry -> file.toString().startsWith(entry.toString()))
                .findFirst()
                .orElse(file);
        return new CodeSource(folder, (CodeSigner[]) null);
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
