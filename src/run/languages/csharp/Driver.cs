// Runs a C# solution. runner.c describes what is sent and replied.
// Each case loads the assembly anew, so static fields start afresh.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

static class Driver
{
    const int FramesShown = 12;
    const BindingFlags AnyMethod = BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static readonly Type[] Grids = { typeof(int[,]), typeof(int[,]) };
    static readonly Encoding Utf8 = new UTF8Encoding(false);
    static readonly TextWriter Errors = Open(Console.OpenStandardError());
    static readonly TextWriter Replies = Open(new FileStream("/dev/fd/4", FileMode.Open, FileAccess.Write));

    static TextWriter Open(Stream stream) => new StreamWriter(stream, Utf8, 1024, true) { AutoFlush = true };

    static int[,] ReadGrid(TextReader requests, int size)
    {
        var grid = new int[size, size];
        for (int row = 0; row < size; row++)
        {
            string line = requests.ReadLine();
            for (int column = 0; column < size; column++)
                grid[row, column] = line[2 * column] - '0';
        }
        return grid;
    }

    static MethodInfo Find(Assembly assembly) =>
        assembly.GetTypes().OrderBy(type => type.Name != "Solution")
            .Select(type => type.GetMethod("solution", AnyMethod, null, Grids, null))
            .FirstOrDefault(method => method != null && !method.IsAbstract);

    static string Explain(Exception error)
    {
        while ((error is TargetInvocationException || error is TypeInitializationException)
               && error.InnerException != null)
            error = error.InnerException;
        if (error is OutOfMemoryException)
            return "memory";
        Errors.WriteLine($"{error.GetType()}: {error.Message}");
        var frames = (error.StackTrace ?? "").Split('\n').Where(line => line.Contains("submitted.cs:"));
        foreach (string frame in frames.Take(FramesShown))
            Errors.WriteLine(frame);
        return "error 0";
    }

    static string Describe(object value) =>
        value is string ? $"\"{value}\"" : Convert.ToString(value ?? "null", CultureInfo.InvariantCulture);

    static string Run(byte[] code, byte[] symbols, int[,] board, int[,] table)
    {
        Console.SetIn(new StringReader(""));
        Console.SetOut(Open(Console.OpenStandardOutput()));
        try
        {
            MethodInfo method = Find(Assembly.Load(code, symbols));
            if (method == null)
            {
                Errors.WriteLine("no class has a method solution(int[,], int[,])");
                return "invalid";
            }
            RuntimeHelpers.RunClassConstructor(method.DeclaringType.TypeHandle);
            object owner = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
            Replies.WriteLine("loaded");
            return "value " + Describe(method.Invoke(owner, new object[] { board, table })).Replace('\n', ' ');
        }
        catch (Exception error)
        {
            return Explain(error);
        }
    }

    static void Main(string[] arguments)
    {
        // A stack overflow cannot be caught, and Mono's own report buries its name under a thousand frames.
        AppDomain.CurrentDomain.UnhandledException += (_, unhandled) =>
        {
            Replies.WriteLine(Explain((Exception)unhandled.ExceptionObject));
            Environment.Exit(1);
        };
        byte[] code = File.ReadAllBytes(arguments[0]);
        byte[] symbols = File.ReadAllBytes(arguments[0] + ".mdb");
        // With a buffer of its own, the stream would wait to fill it.
        var requests = new StreamReader(new FileStream("/dev/fd/3", FileMode.Open, FileAccess.Read, FileShare.Read, 1));
        do
        {
            Replies.WriteLine("ready");
            int size = int.Parse(requests.ReadLine());
            Replies.WriteLine(Run(code, symbols, ReadGrid(requests, size), ReadGrid(requests, size)));
        } while (requests.ReadLine() != null);
    }
}
