package org.spdi.imageio;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import javax.imageio.IIOParam;
import org.jspecify.annotations.Nullable;
import org.spdi.codec.Dictionary;

/**
 * Reads the parameters of another class loader's copy of this plugin. ImageIO has one registry for
 * the JVM, so an application can get another application's reader or writer.
 */
final class ForeignParams {
  private ForeignParams() {}

  /**
   * Returns {@code param} as a {@code type}, a copy of its SPDI settings, or null if it has none.
   */
  static <T extends IIOParam> @Nullable T convertParam(IIOParam param, Class<T> type) {
    if (type.isInstance(param)) {
      return type.cast(param);
    }
    if (!param.getClass().getName().equals(type.getName())) {
      return null;
    }
    try {
      T copy = type.getConstructor().newInstance();
      for (Method getter : param.getClass().getDeclaredMethods()) {
        if (Modifier.isPublic(getter.getModifiers()) && getter.getName().startsWith("get")) {
          copyProperty(getter, param, copy);
        }
      }
      return copy;
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalArgumentException(
          "param is from another class loader's copy of the plugin, and cannot be converted: " + e,
          e);
    }
  }

  /** Copies one bean property, or skips it if this release has no such setter. */
  private static void copyProperty(Method getter, IIOParam source, IIOParam target)
      throws ReflectiveOperationException, IOException {
    String setterName = "set" + getter.getName().substring("get".length());
    for (Method setter : target.getClass().getDeclaredMethods()) {
      if (setter.getName().equals(setterName)) {
        setter.invoke(target, convertValue(getter.invoke(source), setter.getParameterTypes()[0]));
      }
    }
  }

  private static @Nullable Object convertValue(@Nullable Object value, Class<?> type)
      throws ReflectiveOperationException, IOException {
    if (value == null || type.isInstance(value)) {
      return value;
    }
    if (value instanceof Enum<?> constant) {
      return type.getField(constant.name()).get(null);
    }
    if (type == Dictionary.class) {
      byte[] serialized = (byte[]) value.getClass().getMethod("toBytes").invoke(value);
      return Dictionary.read(new ByteArrayInputStream(serialized));
    }
    return value;
  }
}
