defmodule Pools.Pool do
  @moduledoc "Holds things."

  @doc """
  Lends one.
  """
  def take([item | _]) do
    {EDIT, item}
  end

  def take([]), do: :empty
end
