# frozen_string_literal: true

# Records which line calls which method while Ruby runs. trace.go says how it is started and what it writes.
module VidxTrace
  ROOT = File.join(ENV.fetch('VIDX_TRACE_ROOT'), '')
  ANY_CLASS = Kernel.instance_method(:class)

  # The key is the calling file and line, the method's name, and the class that defines it.
  @seen = {}

  # @param event [TracePoint]
  # @return [void]
  def self.record(event)
    # For a method in C, the event has the caller's place and not the method's.
    in_c = event.event == :c_call
    site = in_c ? event : caller_locations(3, 1).first
    return unless site && (site.path.start_with?(ROOT) || event.path.start_with?(ROOT))

    remember(site, event, in_c ? nil : target(event.callee_id, event.path, event.lineno))
  end

  # @param site [TracePoint, Thread::Backtrace::Location]
  # @param event [TracePoint]
  # @param target [Hash, nil]
  # @return [void]
  def self.remember(site, event, target)
    key = [site.path, site.lineno, event.callee_id, event.defined_class.__id__]
    @seen[key] ||= { target: target, bases: bases(event) }
  end

  # Returns the methods of this name in the receiver's class and in its ancestors.
  # @param event [TracePoint]
  # @return [Array<Hash>]
  def self.bases(event)
    name = event.callee_id
    receiver = event.self
    receiver_class = ANY_CLASS.bind_call(receiver) # A proxy would pass the question on.
    ancestors = (receiver_class <= Module ? receiver.singleton_class : receiver_class).ancestors
    owners = ancestors.select { |a| a.method_defined?(name, false) || a.private_method_defined?(name, false) }
    owners.filter_map { |owner| owner.instance_method(name).source_location }.map { |place| target(name, *place) }
  end

  # @param name [Symbol]
  # @param path [String]
  # @param line [Integer]
  # @return [Hash]
  def self.target(name, path, line)
    { path: path, line: line, name: name }
  end

  # @return [void]
  def self.write
    require 'json' # If this came first, a project could not choose its version.
    lines = @seen.map do |(path, line, name), called|
      JSON.generate({ path: path, calls: [{ line: line, name: name, **called }] })
    end
    File.write(File.join(ENV.fetch('VIDX_TRACE_OUTPUT'), Process.pid.to_s), lines.join("\n"))
  end

  tracer = TracePoint.trace(:call, :c_call) { |event| record(event) }
  # Handlers run in reverse order, so this one follows the one in which minitest runs the tests.
  at_exit do
    tracer.disable
    write
  end
end
