import IMEPolicy

/// Something guessed or left out while reading. It has an error's parts: a cause, a place, and settings that bear on it.
package typealias InputWarning = InputError
