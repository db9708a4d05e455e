package org.spdi.conformance.api;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats the public signatures of a class, one line for each, without package names. */
final class ApiSignatures {
  private ApiSignatures() {}

  /** Prints the signature list of the named classes, to record the API of a release. */
  public static void main(String[] classNames) throws ClassNotFoundException {
    for (String className : classNames) {
      listSignatures(Class.forName(className)).forEach(System.out::println);
    }
  }

  /** Returns lines that consist of the class name, a space and one signature. */
  static SortedSet<String> listSignatures(Class<?> type) {
    SortedSet<String> signatures = new TreeSet<>();
    if (!Modifier.isPublic(type.getModifiers())) {
      return signatures;
    }
    String prefix = type.getName() + " ";
    signatures.add(prefix + "public");
    if (!Modifier.isFinal(type.getModifiers()) && !type.isSealed()) {
      signatures.add(prefix + "extensible");
    }
    for (Class<?> parent = type; parent != null; parent = parent.getSuperclass()) {
      Stream.concat(Stream.of(parent), Stream.of(parent.getInterfaces()))
          .filter(supertype -> supertype != type && supertype != Object.class)
          .filter(ApiSignatures::isDocumented)
          .forEach(supertype -> signatures.add(prefix + "extends " + formatType(supertype)));
    }
    for (Field field : type.getFields()) {
      if (isOwnedByProject(field.getDeclaringClass())) {
        signatures.add(prefix + formatType(field.getGenericType()) + " " + field.getName());
      }
    }
    for (Constructor<?> constructor : type.getConstructors()) {
      signatures.add(prefix + "new" + formatParameters(constructor));
    }
    for (Method method : type.getMethods()) {
      if (isOwnedByProject(method.getDeclaringClass()) && !method.isSynthetic()) {
        signatures.add(prefix + formatMethod(method));
      }
    }
    if (type.isInterface()) {
      // A new abstract method would break the application's implementations.
      signatures.add(
          prefix
              + Stream.of(type.getMethods())
                  .filter(method -> Modifier.isAbstract(method.getModifiers()))
                  .map(Method::getName)
                  .sorted()
                  .collect(Collectors.joining(", ", "abstract {", "}")));
    }
    return signatures;
  }

  private static boolean isOwnedByProject(Class<?> type) {
    return type.getName().startsWith("org.spdi.") && isDocumented(type);
  }

  private static boolean isDocumented(Class<?> type) {
    return !type.getName().contains(".twelvemonkeys.");
  }

  private static String formatMethod(Method method) {
    return (Modifier.isStatic(method.getModifiers()) ? "static " : "")
        + formatType(method.getGenericReturnType())
        + " "
        + method.getName()
        + formatParameters(method);
  }

  private static String formatParameters(Executable executable) {
    String exceptions = formatTypes(executable.getGenericExceptionTypes());
    return "("
        + formatTypes(executable.getGenericParameterTypes())
        + (executable.isVarArgs() ? "...)" : ")")
        + (exceptions.isEmpty() ? "" : " throws " + exceptions);
  }

  private static String formatTypes(Type[] types) {
    return Stream.of(types).map(ApiSignatures::formatType).collect(Collectors.joining(", "));
  }

  private static String formatType(Type type) {
    return type.getTypeName().replaceAll("\\b([a-z0-9]+\\.)+", "");
  }
}
