package jogak;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles a solution and the driver into one jar. Unlike javac, it lets a public class have any
 * name, and a jar can hold Korean class names in any locale.
 */
final class Compile {
    private Compile() {
    }

    private static String read(Path path) throws IOException {
        return new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replace("\uFEFF", "");
    }

    private static JavaFileObject source(String name, String text) throws URISyntaxException {
        URI uri = new URI("source", null, "/" + name, null);
        return new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
            @Override
            public String getName() {
                return name;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }

            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
    }

    private static JavaFileObject entry(ZipOutputStream jar, String className) {
        return new SimpleJavaFileObject(URI.create("class:/entry"), JavaFileObject.Kind.CLASS) {
            @Override
            public OutputStream openOutputStream() throws IOException {
                jar.putNextEntry(new ZipEntry(className.replace('.', '/') + ".class"));
                return new OutputStream() {
                    @Override
                    public void write(int value) throws IOException {
                        jar.write(value);
                    }
                };
            }
        };
    }

    private static JavaFileManager into(ZipOutputStream jar, JavaFileManager standard) {
        return new ForwardingJavaFileManager<>(standard) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return entry(jar, name);
            }
        };
    }

    /** Without a writer, errors go to standard error, in its own encoding. */
    static boolean compile(Path target, Writer errors, Path... files) throws IOException, URISyntaxException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (Path file : files) {
            sources.add(source(file.getFileName().toString(), read(file)));
        }
        List<String> options = List.of("-g", "-nowarn", "-Xlint:none", "-proc:none", "-cp", target + ".none",
                "-XDstringConcat=inline");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(target))) {
            JavaFileManager manager = into(jar, compiler.getStandardFileManager(null, null, null));
            return compiler.getTask(errors, manager, null, options, null, sources).call();
        }
    }

    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Path folder = Path.of(arguments[0]);
        boolean compiled;
        try (Writer errors = new OutputStreamWriter(System.err, StandardCharsets.UTF_8)) {
            compiled = compile(folder.resolve("solution.jar"), errors, folder.resolve("submitted.java"),
                    folder.resolve("java/Driver.java"));
        }
        System.exit(compiled ? 0 : 1);
    }
}
