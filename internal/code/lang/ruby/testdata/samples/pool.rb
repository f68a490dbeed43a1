module Pools
  # Holds things.
  class Pool
    attr_reader :items

    def self.make
      new
    end

    def take
      items[EDIT]
    end
  end
end
