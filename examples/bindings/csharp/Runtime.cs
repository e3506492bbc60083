// What the generated calls need: errors, text and arrays.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace LibWorld {

public static unsafe partial class Native {
#if LIBWORLD_WINDOWS || UNITY_STANDALONE_WIN || UNITY_EDITOR_WIN
    const string Library = "libworld-1";
#else
    const string Library = "world";
#endif
}

/// <summary>A position or a direction, as three doubles.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Vector {
    public double X, Y, Z;

    public Vector(double x, double y, double z) {
        X = x;
        Y = y;
        Z = z;
    }
}

public sealed class WorldException : Exception {
    /// <summary>One of Lw's ERROR_ constants.</summary>
    public readonly int Status;
    /// <summary>From 1 where a text is at fault, otherwise 0.</summary>
    public readonly uint Line, Column;

    WorldException(int status, string message, uint line, uint column) : base(message) {
        Status = status;
        Line = line;
        Column = column;
    }

    internal static unsafe void Check(int status, Error* error) {
        if (status != 0 && error->Status == status)
            throw new WorldException(status, error->Message, error->Line, error->Column);
        if (status != 0)
            throw new WorldException(status, Lw.StatusName(status), 0, 0);
    }
}

static unsafe class Utf8 {
    static readonly Dictionary<string, IntPtr> kept = new Dictionary<string, IntPtr>();

    internal static string Read(byte* text, int most = int.MaxValue) {
        int length = 0;
        while (text != null && length < most && text[length] != 0)
            length++;
        return text == null ? null : Encoding.UTF8.GetString(text, length);
    }

    internal static void Write(string text, byte* room, int size) {
        byte[] bytes = Encode(text, true);
        if (bytes.Length > size)
            throw new ArgumentException("the text is longer than " + (size - 1) + " bytes");
        Marshal.Copy(bytes, 0, (IntPtr)room, bytes.Length);
    }

    internal static byte[] Encode(string text, bool terminated) {
        return text == null ? null : Encoding.UTF8.GetBytes(terminated ? text + "\0" : text);
    }

    internal static string Decode(byte[] terminated) {
        return Encoding.UTF8.GetString(terminated, 0, Array.IndexOf(terminated, (byte)0));
    }

    // A struct cannot own memory, so each different text that is put in one is kept for good.
    internal static byte* Keep(string text) {
        if (text == null)
            return null;
        lock (kept) {
            IntPtr copy;
            if (!kept.TryGetValue(text, out copy)) {
                byte[] bytes = Encode(text, true);
                kept[text] = copy = Marshal.AllocHGlobal(bytes.Length);
                Marshal.Copy(bytes, 0, copy, bytes.Length);
            }
            return (byte*)copy;
        }
    }

    internal static IntPtr[] KeepAll(string[] texts) {
        return Array.ConvertAll(texts, text => (IntPtr)Keep(text));
    }
}

static unsafe class Arrays {
    // -1 for an array that is left out.
    internal static long Count(Array array, int width) {
        if (array != null && array.LongLength % width != 0)
            throw new ArgumentException("an array's length is not a multiple of " + width);
        return array == null ? -1 : array.LongLength / width;
    }

    internal static long Count(byte[] bytes) {
        return Math.Max(Count(bytes, 1), 0);
    }

    internal static long Agree(params long[] counts) {
        long agreed = -1;
        foreach (long count in counts) {
            if (count >= 0 && agreed >= 0 && count != agreed)
                throw new ArgumentException("the arrays differ in length");
            agreed = Math.Max(agreed, count);
        }
        return Math.Max(agreed, 0);
    }

    internal static long Samples(NoiseGridDesc? grid) {
        NoiseGridDesc own = grid ?? NoiseGridDesc.Default;
        return checked((long)own.Count[0] * own.Count[1] * own.Count[2]);
    }

    internal static T[] First<T>(T[] array, UIntPtr count, int width) {
        Array.Resize(ref array, (int)count * width);
        return array;
    }
}

}
